package document

import (
	"strings"
	"testing"

	"orca/views/internal/highlight"
	"orca/views/internal/text"
)

func TestCodeAndDiffsTakeTheirColoursWhenTheyArrive(t *testing.T) {
	s, posted := newSheet(t), make(chan func())
	s.highlighter = highlight.New(func(f func()) { posted <- f }, func() {})
	drawn := func(style text.Style) uint64 {
		return s.layout([]text.Span{{Text: "return", Style: style}}, text.Options{LineHeight: lineHeight(style)}).Lines[0].Key()
	}
	// The keyword is in a later chunk, and the diff's signs are not code.
	// Few tokens come before it, since the highlighter gives up on a slow request.
	line := strings.Repeat("x", 500) + "\n"
	for name, block := range map[string]Block{
		"code": Code(strings.Repeat(line, 18)+"return", "go"),
		"diff": Diff("@@ -1 +1 @@\n"+strings.Repeat("-"+line, 18)+"+return", "a.go"),
	} {
		last := func() uint64 { return block.row(s, block.size()-1, 300).labels[0].Lines[0].Key() }
		keyword := s.Code()
		keyword.Color = s.colorOf(highlight.Keyword)
		if last() != drawn(s.Code()) {
			t.Errorf("%s: not plain at first", name)
		}
		if (<-posted)(); last() != drawn(keyword) {
			t.Errorf("%s: the keyword has no colour", name)
		}
	}
}
