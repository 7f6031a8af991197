package document

import (
	"strings"
	"testing"

	"orca/views/internal/highlight"
)

func TestCodeAndDiffsTakeTheirColoursWhenTheyArrive(t *testing.T) {
	s, posted := newSheet(t), make(chan func())
	s.highlighter = highlight.New(func(f func()) { posted <- f }, func() {})
	// The keyword is in a later chunk, and the diff's signs are not code.
	for name, block := range map[string]Block{
		"code": Code(strings.Repeat("x := 1\n", 2000)+"return", "go"),
		"diff": Diff("@@ -1 +1 @@\n"+strings.Repeat("-x := 1\n", 2000)+"+return", "a.go"),
	} {
		last := func() *paragraph { return block.row(s, block.size()-1, 300).labels[0].paragraph }
		keyword := s.Code()
		keyword.Color = s.colorOf(highlight.Keyword)
		if last() != s.word("return", s.Code()) {
			t.Errorf("%s: not plain at first", name)
		}
		if (<-posted)(); last() != s.word("return", keyword) {
			t.Errorf("%s: the keyword has no colour", name)
		}
	}
}
