package remote

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/internal/smallfile"
)

// mostConfig is the size of the largest file that is searched for aliases.
const mostConfig = 4 << 20

// Aliases lists the names in the Host lines of the user's ssh config and of
// the files that it includes. They are only suggestions, so a file that can't be read has none.
func Aliases() []string {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	return aliasesIn(home, filepath.Join(home, ".ssh", "config"), map[string]bool{})
}

func aliasesIn(home, path string, seen map[string]bool) (names []string) {
	if seen[path] {
		return nil
	}
	seen[path] = true
	config, _ := smallfile.Read(path, mostConfig)
	for line := range strings.Lines(strings.TrimPrefix(string(config), "\ufeff")) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n=\"", r) })
		switch {
		case len(words) == 0:
		case strings.EqualFold(words[0], "Host"):
			names = append(names, slices.DeleteFunc(words[1:], func(pattern string) bool { return Check(pattern) != nil })...)
		case strings.EqualFold(words[0], "Include"):
			for _, file := range included(home, words[1:]) {
				names = append(names, aliasesIn(home, file, seen)...)
			}
		}
	}
	return names
}

func included(home string, patterns []string) (files []string) {
	for _, pattern := range patterns {
		if rest, inHome := strings.CutPrefix(pattern, "~/"); inHome {
			pattern = filepath.Join(home, rest)
		} else if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(home, ".ssh", pattern)
		}
		found, _ := filepath.Glob(pattern) // a malformed one finds nothing
		files = append(files, found...)
	}
	return files
}
