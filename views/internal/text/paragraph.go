package text

import "sort"

// Paragraph is text that has been laid out. It never changes.
type Paragraph struct {
	Lines         []*Line
	Width, Height float32 // Width is the widest line's
	Elided        bool    // MaxLines left something out
}

// Line is one row of a paragraph, placed from the paragraph's corner.
type Line struct {
	Start, End         int // bytes in the spans' joined text, without the line ending
	Top, Height, Width float32
	Left               float32 // 0 unless the line runs right to left
	Baseline           float32
	Wrapped            bool // the next line continues this one

	cells []cell // from left to right
	next  int    // where the next line starts
	level uint8
	size  float32 // the paragraph's largest
	limit float32 // no caret or box goes further right, though spaces may
	key   uint64
}

// LineAt returns the index of the line nearest to y.
func (p *Paragraph) LineAt(y float32) int {
	return sort.Search(len(p.Lines)-1, func(i int) bool { return y < p.Lines[i+1].Top })
}

// LineOf returns the index of the line that holds offset. Where a line wraps,
// that is the later one.
func (p *Paragraph) LineOf(offset int) int {
	return sort.Search(len(p.Lines)-1, func(i int) bool { return offset < p.Lines[i+1].Start })
}

// OffsetAt returns the boundary between graphemes that is nearest to a point.
func (p *Paragraph) OffsetAt(x, y float32) int {
	return p.Lines[p.LineAt(y)].OffsetAt(x)
}

// Caret returns where a caret before the byte at offset stands.
func (p *Paragraph) Caret(offset int) (x float32, line *Line) {
	line = p.Lines[p.LineOf(offset)]
	return line.Caret(offset), line
}

// Boxes covers the text between two offsets. A line that mixes directions may
// need several, and a covered line ending shows as a sliver.
func (p *Paragraph) Boxes(from, to int) []Box {
	var boxes []Box
	for _, line := range p.Lines[p.LineOf(from):] {
		if line.Start >= to || from >= to {
			break
		}
		boxes = append(boxes, line.boxes(from, to)...)
	}
	return boxes
}

// OffsetAt returns the boundary on this line that is nearest to x.
func (l *Line) OffsetAt(x float32) int {
	if len(l.cells) == 0 {
		return l.Start
	}
	i := sort.Search(len(l.cells)-1, func(i int) bool { return x < l.cells[i+1].x })
	c := &l.cells[i]
	beyond := x > c.x+c.width
	if l.level == 1 {
		beyond = x < c.x
	}
	switch {
	case beyond:
		return l.End
	case (x < c.x+c.width/2) != c.rtl():
		return int(c.start)
	default:
		return int(c.end)
	}
}

// Caret returns the x of a caret on this line.
func (l *Line) Caret(offset int) float32 {
	offset = max(offset, l.Start)
	x := l.Left
	for i := range l.cells {
		c := &l.cells[i]
		leading, trailing := c.x, c.x+c.width
		if c.rtl() {
			leading, trailing = trailing, leading
		}
		if int(c.start) <= offset && offset < int(c.end) {
			return l.within(leading)
		}
		if int(c.end) == l.End && c.start < c.end {
			x = trailing
		}
	}
	return l.within(x)
}

// RightToLeft reports whether the line starts at its right end.
func (l *Line) RightToLeft() bool { return l.level == 1 }

func (l *Line) within(x float32) float32 { return min(max(x, 0), l.limit) }

func (l *Line) boxes(from, to int) []Box {
	var boxes []Box
	cover := func(left, right float32) {
		left, right = l.within(left), l.within(right)
		if n := len(boxes) - 1; n >= 0 && boxes[n].X+boxes[n].Width >= left-slack {
			boxes[n].Width = right - boxes[n].X
		} else if right > left {
			boxes = append(boxes, Box{X: left, Y: l.Top, Width: right - left, Height: l.Height})
		}
	}
	for i := range l.cells {
		if c := &l.cells[i]; int(c.start) < to && int(c.end) > from {
			cover(c.x, c.x+c.width)
		}
	}
	if l.next > l.End && from < l.next && to > l.End {
		cover(l.Left+l.Width, l.Left+l.Width+l.size/3)
	}
	return boxes
}
