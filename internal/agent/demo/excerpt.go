package demo

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	excerptBytes = 16 << 10
	excerptLines = 10
	excerptWidth = 100
	// A smaller file seldom holds more than a header.
	sampleSize = 800
)

// definition matches a line that starts a function or a class in many languages.
var definition = regexp.MustCompile(`(?m)^(export |default |pub |public |async )*(func|function|def|fn|fun|class) `)

// sample picks the file to quote: the shallowest of some size in the commonest
// programming language. It is never data, which may hold secrets.
func (s survey) sample() (file, bool) {
	for _, share := range s.shares() {
		for _, least := range []int64{sampleSize, 1} {
			i := slices.IndexFunc(s.files, func(f file) bool { return f.language == share.language && f.size >= least })
			if share.language.fence != "" && i >= 0 {
				return s.files[i], true
			}
		}
	}
	return file{}, false
}

// readExcerpt returns a few lines from a file's first definition, or else from
// its start. It returns nothing for a file that isn't text.
func readExcerpt(path string) (string, error) {
	source, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	data, err := io.ReadAll(io.LimitReader(source, excerptBytes))
	if err != nil || slices.Contains(data, 0) {
		return "", err
	}
	if at := definition.FindIndex(data); at != nil {
		data = data[at[0]:]
	}
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(string(data), "\uFFFD")) {
		line = clip(strings.TrimRight(line, "\r\n"), excerptWidth)
		if lines = append(lines, line); len(lines) == excerptLines || line == "}" {
			break
		}
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n"), nil
}
