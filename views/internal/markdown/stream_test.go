package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var fragments = []string{
	"\n", "\n", "\n\n", " ", "  ", "\t", "\r\n", "word", "日本語", "\xff", "```", "````", "~~~", "go", "- ", "1. ", "> ", "# ",
	"*", "**", "_", "`", "[a]", "[a]: /x", "(y)", "|", "a|b\n-|-\n", "---", "<b>", "\\", "[x] ",
	strings.Repeat("long ", 500), strings.Repeat("1|2\n", 120), strings.Repeat("- item\n", 120), strings.Repeat("  x\n", 200),
}

func TestStreamingInAnyPiecesGivesTheBlocksOfTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments), 1, 40).Draw(t, "fragments"), "")
		var s Stream
		// Blocks are reused while their section stays equal, as a view does.
		kept := map[Section][]Block{}
		var got []Block
		for end := 0; end < len(source); {
			end = min(end+rapid.IntRange(1, 1+len(source)/4).Draw(t, "piece"), len(source))
			if !s.Set(source[:end], end < len(source)) {
				t.Fatal("growth was taken for a new text")
			}
			got = nil
			for i := range s.Len() {
				if _, found := kept[s.Section(i)]; !found {
					kept[s.Section(i)] = s.Blocks(i)
				}
				got = append(got, kept[s.Section(i)]...)
			}
		}
		if diff := cmp.Diff(outline(read(source)), outline(got)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestSplittingDoesNotChangeTheParse(t *testing.T) {
	pieces := []string{
		"text", "two\nlines", "# title", "title\n===", "***", "> quote\n> more", "- a\n- b", "1. a\n\n   b", "7) seven",
		"- a\n  ```go\n  x\n\n  y\n  ```", "```\nx\n\n- y\n```", "~~~sh\n```\n~~~", "    indented", "a|b\n-|-\n1|2", "[a] and [b]",
	}
	rapid.Check(t, func(t *rapid.T) {
		source := "[a]: /x\n\n" + strings.Repeat(" ", rapid.SampledFrom([]int{0, longText}).Draw(t, "padding")) + "\n\n"
		for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10).Draw(t, "pieces") {
			source += piece + rapid.SampledFrom([]string{"\n", "\n\n"}).Draw(t, "break")
		}
		if diff := cmp.Diff(outline(parse(source, definitionIn("[a]: /x"))), outline(read(source))); diff != "" {
			t.Fatalf("%q\n%s", source, diff)
		}
	})
}

func TestANewTextReplacesTheOld(t *testing.T) {
	var s Stream
	s.Set("```\nold\n", false)
	if s.Set("new", false) || outline(blocksOf(&s)) != "new" {
		t.Errorf("got %q", outline(blocksOf(&s)))
	}
}

func TestAHugeListKeepsItsNumbersAndAHugeTableItsRows(t *testing.T) {
	var list, table strings.Builder
	table.WriteString("n|square\n-|-:\n")
	for n := 1; n <= 1000; n++ {
		fmt.Fprintf(&list, "%d. item\n", n)
		fmt.Fprintf(&table, "%d|%d\n", n, n*n)
	}
	if got := outline(read(list.String())); got+"\n" != list.String() {
		t.Errorf("the list changed: %.200s", got)
	}
	var rows [][]Inline
	for _, block := range read(table.String()) {
		rows = append(rows, block.Rows...)
	}
	if len(rows) != 1001 || rows[1000][1].Text != "1000000" {
		t.Errorf("got %d rows", len(rows))
	}
}

// awkward is texts that a parser is slow on, each repeated to a megabyte.
var awkward = map[string]string{
	"word": "x", "brackets": "[", "links": "[a](", "images": "![[", "angle links": "[a](<b", "emphasis": "*a _b ", "unmatched": "*a **b ***c ",
	"closers": "a* ", "quotes": ">", "lists": "- ", "stairs": "> > > > > > > > - - - - - - - - a\n", "backticks": "`a``b```", "blank lines": "\n",
	"definitions": "[a]: b\n", "pipes": "|-", "addresses": "a@b.c www.a ", "underscores": "a_", "dots": "a.",
	"wide table": strings.Repeat("a|", 46) + "\n" + strings.Repeat("-|", 46) + "\n" + strings.Repeat("x\n", 500),
}

func megabyteOf(unit string) string { return strings.Repeat(unit, 1<<20/len(unit)) }

func TestNoSectionOfMarkupIsLarge(t *testing.T) {
	for name, unit := range awkward {
		var s Stream
		s.Set("a"+"\n\n"+megabyteOf(unit)+"  z", false)
		for i := range s.Len() {
			if section := s.Section(i); section.fence.length == 0 && section.End-section.Start > hardBytes+longestLine {
				t.Fatalf("%s: a section of %d bytes", name, section.End-section.Start)
			}
		}
	}
}

func TestTangledMarkupIsShownAsWritten(t *testing.T) {
	for _, source := range []string{strings.Repeat("[a](", 600), strings.Repeat(">", 100) + "a", strings.Repeat("*a_", 900)} {
		if got := outline(read(source)); strings.ReplaceAll(got, "\n", "") != source {
			t.Errorf("%.20s… became %.40s…", source, got)
		}
	}
}

// BenchmarkSection is the cost of parsing one section, the unit of a frame's work.
func BenchmarkSection(b *testing.B) {
	for name, unit := range awkward {
		b.Run(name, func(b *testing.B) {
			var s Stream
			s.Set(megabyteOf(unit)+"z", false)
			for b.Loop() {
				s.Blocks(s.Len() / 2)
			}
		})
	}
}
