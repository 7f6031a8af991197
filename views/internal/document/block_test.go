package document

import (
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"orca/views/internal/control/controltest"
)

func newSheet(t *testing.T) *sheet {
	s := &sheet{Kit: controltest.New(t, "en").Kit, seed: maphash.MakeSeed()}
	s.beginFrame()
	return s
}

var fragments = []string{
	"\n", "\n", "\n\n", "\r\n", "\r", " ", "\t", "word", "日本語", "\xff", "\x00", "\x1b[31m", "\x1b", "```", "- ", "1. ", "> ", "# ", "**", "`",
	"[a](b)", "a|b\n-|-\n", "|", "---", "@@ -1 +1 @@", "@@", "+", "-", "\\", strings.Repeat("x", 2500), strings.Repeat("1|2\n", 110),
}

func drawText(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 16).Draw(t, "fragments"), "")
}

// Scrolling up and down meets the same rows only if they tile their block.
func TestRowsTileEveryKindOfBlock(t *testing.T) {
	s := newSheet(t)
	rapid.Check(t, func(t *rapid.T) {
		source := drawText(t)
		blocks := map[string]Block{
			"literal": Literal(source, s.Body()), "bubble": Bubble(s.Kit, source), "code": Code(source, "go"),
			"terminal": Terminal(source), "diff": Card(&Line{}, Diff(source, "x.go")), "markdown": NewMarkdown(s.Body()).Set(source, false),
		}
		for _, name := range slices.Sorted(maps.Keys(blocks)) {
			block, offset := blocks[name], 0
			for offset < block.size() {
				r := block.row(s, offset, 300)
				back := block.row(s, r.to-1, 300)
				if r.from != offset || r.to <= offset || r.height <= 0 || back.from != r.from || back.to != r.to {
					t.Fatalf("%s: at %d a row of %d to %d, and from its end %d to %d", name, offset, r.from, r.to, back.from, back.to)
				}
				offset = r.to
			}
			if offset != block.size() {
				t.Fatalf("%s: rows end at %d of %d", name, offset, block.size())
			}
			block.write(&strings.Builder{}, rapid.IntRange(-1, offset).Draw(t, "from"), offset+1)
		}
	})
}

func TestGrownMarkdownShowsWhatFreshMarkdownDoes(t *testing.T) {
	s := newSheet(t)
	texts := func(block Block) (texts []string) {
		for offset := 0; offset < block.size(); {
			r := block.row(s, offset, 300)
			for _, l := range r.labels {
				texts = append(texts, l.text)
			}
			offset = r.to
		}
		return texts
	}
	rapid.Check(t, func(t *rapid.T) {
		source, grown := drawText(t), NewMarkdown(s.Body())
		for end := 0; end < len(source); {
			end = min(end+rapid.IntRange(1+len(source)/8, len(source)).Draw(t, "piece"), len(source))
			grown.Set(source[:end], end < len(source)).row(s, grown.size()-1, 300)
		}
		if diff := cmp.Diff(texts(NewMarkdown(s.Body()).Set(source, false)), texts(grown)); diff != "" {
			t.Fatal(diff)
		}
	})
}
