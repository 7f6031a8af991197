package editor

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"orca/views/internal/text"
)

func rowsOf(s string, width float32) *rows {
	rs := &rows{engine: engine, style: style, options: text.Options{Width: width, LineHeight: 21}, buffer: &buffer{}}
	rs.buffer.replace(0, 0, s)
	return rs
}

func TestBlocksWrapLikeOneParagraph(t *testing.T) {
	s := strings.Repeat("Some words of unequal length, 日本語も少し. ", seamStride/60)
	rs := rowsOf(s, 300)
	r := rs.at(0)
	for i, line := range engine.Layout([]text.Span{{Text: s, Style: style}}, rs.options).Lines {
		if r.start != line.Start || r.end != line.End {
			t.Fatalf("row %d is %d to %d, want %d to %d", i, r.start, r.end, line.Start, line.End)
		}
		r, _ = rs.step(r, 1)
	}
}

func TestARowIsTheSameFromWhereverItIsFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s strings.Builder
		for range rapid.IntRange(1, 3).Draw(t, "stretches") {
			piece := pieces.Draw(t, "piece")
			length := rapid.IntRange(0, 3).Draw(t, "strides")*seamStride + rapid.IntRange(0, 99).Draw(t, "more")
			s.WriteString(strings.Repeat(piece, 1+length/len(piece)))
			s.WriteString(rapid.SampledFrom([]string{"", "\n", "\r\n"}).Draw(t, "ending"))
		}
		rs := rowsOf(s.String(), 300)
		offset := rapid.IntRange(0, 9).Draw(t, "seam")*seamStride + rapid.IntRange(-99, 99).Draw(t, "off")
		offset = min(max(offset, 0), s.Len())
		afresh := func(offset int) row { rs.recent = block{}; return rs.at(offset) }

		r := afresh(offset)
		if r.start > offset || offset >= r.next && !r.last {
			t.Fatalf("the row at %d is %d to %d", offset, r.start, r.next)
		}
		if again := afresh(r.start); again.start != r.start || again.next != r.next {
			t.Fatalf("the row %d to %d is also %d to %d", r.start, r.next, again.start, again.next)
		}
		if r.start > 0 && afresh(r.start-1).next != r.start || !r.last && afresh(r.next).start != r.next {
			t.Fatalf("the row %d to %d doesn't meet its neighbours", r.start, r.next)
		}
	})
}

func TestAHugeDraftIsLaidOutOnlyNearTheCaret(t *testing.T) {
	for shape, draft := range drafts(4 << 20) {
		d := newDesk(t)
		d.Insert(draft)
		d.write("x")
		if laid := d.rows.youngBytes; laid > layoutBudget || d.rows.old != nil {
			t.Errorf("%s: %d bytes were laid out", shape, laid)
		}
	}
}
