// Package corpus makes seeded text of the kinds that fill a chat. Its code and
// its English are the Go distribution's source and comments, so that a search
// index meets a real vocabulary.
package corpus

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"
)

// Corpus is the raw material.
type Corpus struct {
	files     []file
	sentences []string
	cjk       [3][]string // the words of each language, the commonest first
}

type file struct {
	path  string
	lines []string // with their line breaks
}

// Load reads the source of the Go that is on the PATH, once.
var Load = sync.OnceValues(func() (*Corpus, error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	c := &Corpus{cjk: cjkWords()}
	source := os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src"))
	return c, fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".go" || strings.Contains(path, "testdata") {
			return err
		}
		data, err := fs.ReadFile(source, path)
		if text := string(data); len(text) > 2000 && utf8.ValidString(text) && !strings.Contains(text, "DO NOT EDIT") {
			c.add(path, text)
		}
		return err
	})
})

func (c *Corpus) add(path, text string) {
	const licenceLines = 4
	lines := strings.SplitAfter(text, "\n")
	if len(lines) < 10*licenceLines {
		return
	}
	lines = lines[licenceLines : len(lines)-1]
	c.files = append(c.files, file{path, lines})
	var comment strings.Builder
	for _, line := range lines {
		if words, found := strings.CutPrefix(strings.TrimSpace(line), "// "); found {
			comment.WriteString(words + " ")
			continue
		}
		for sentence := range strings.SplitAfterSeq(comment.String(), ". ") {
			if len(sentence) > 30 && len(sentence) < 300 && strings.HasSuffix(sentence, ". ") && 'A' <= sentence[0] && sentence[0] <= 'Z' {
				c.sentences = append(c.sentences, sentence)
			}
		}
		comment.Reset()
	}
}
