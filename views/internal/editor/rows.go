package editor

import (
	"strings"

	"orca/views/internal/text"
)

// Rows are found from the text near them alone, so that nothing costs more in
// a long draft. A line is laid out a block at a time, each block ending where a
// row does. A very long line also starts afresh at a seam every seamStride
// bytes, which costs one short row there.
const (
	blockSize  = 1024
	seamStride = 8192
	// seamReach is how far back a seam moves to follow a space.
	seamReach = 64
	// layoutBudget is the text, in bytes, whose layout one generation keeps.
	layoutBudget = 4 * seamStride
)

// row is one line on the screen.
type row struct {
	line       *text.Line
	base       int // what the line's own offsets count from
	start, end int
	next       int // where the next row starts: end if this one wraps
	last       bool
}

func (r row) wraps() bool { return r.next == r.end && !r.last }

func (r row) x(offset int) float32 { return r.line.Caret(offset - r.base) }

func (r row) offsetAt(x float32) int { return r.base + r.line.OffsetAt(x) }

// block is some consecutive rows of one line.
type block struct {
	lines       []*text.Line
	start, next int
	last        bool
}

func (b block) holds(offset int) bool {
	return b.lines != nil && b.start <= offset && (offset < b.next || b.last)
}

type layoutKey struct {
	text  string
	width float32
}

// rows wraps a buffer.
type rows struct {
	engine  *text.Engine
	style   text.Style
	options text.Options
	buffer  *buffer

	recent         block
	recentRevision int
	young, old     map[layoutKey]*text.Paragraph
	youngBytes     int
}

func (rs *rows) setWidth(width float32) {
	if width != rs.options.Width {
		rs.options.Width, rs.recent = width, block{}
	}
}

// at returns the row that holds offset. Where a line wraps, that is the later row.
func (rs *rows) at(offset int) row {
	if rs.recentRevision != rs.buffer.revision || !rs.recent.holds(offset) {
		rs.recent, rs.recentRevision = rs.blockAt(offset), rs.buffer.revision
	}
	b := rs.recent
	i := (&text.Paragraph{Lines: b.lines}).LineOf(offset - b.start)
	line := b.lines[i]
	r := row{line: line, base: b.start, start: b.start + line.Start, end: b.start + line.End, next: b.start + line.End}
	if i == len(b.lines)-1 {
		r.next, r.last = b.next, b.last
	}
	return r
}

// step goes n rows down from r, or up if n is negative, as far as there are
// rows. It also returns how many it went.
func (rs *rows) step(r row, n int) (reached row, steps int) {
	for ; steps < n && !r.last; steps++ {
		r = rs.at(r.next)
	}
	for ; steps < -n && r.start > 0; steps++ {
		r = rs.at(r.start - 1)
	}
	return r, steps
}

func (rs *rows) blockAt(offset int) block {
	start, end, next := rs.section(offset)
	for {
		limit := end
		if end-start > blockSize {
			if limit = rs.buffer.graphemeStart(start + blockSize); limit <= start {
				limit = start + blockSize
			}
		}
		b := block{lines: rs.layout(rs.buffer.slice(start, limit)).Lines, start: start, next: limit}
		if limit == end {
			b.next, b.last = next, end == rs.buffer.len()
			return b
		}
		if n := len(b.lines) - 1; n > 0 { // the last row goes on in the next block
			b.next, b.lines = start+b.lines[n].Start, b.lines[:n]
		}
		if offset < b.next {
			return b
		}
		start = b.next
	}
}

// section returns the stretch between line breaks and seams that holds offset,
// and where the next starts.
func (rs *rows) section(offset int) (start, end, next int) {
	const far = 3 * seamStride // enough to tell whether the seams on either side exist
	b := rs.buffer
	lineStart := b.lineStart(offset, max(0, offset-far))
	lineEnd, next := b.lineEnd(offset, min(b.len(), offset+far))
	start = lineStart
	for grid := (offset/seamStride - 1) * seamStride; grid < lineEnd; grid += seamStride {
		if grid-lineStart < seamStride {
			continue
		}
		seam := rs.seam(grid)
		if seam > offset {
			return start, seam, seam
		}
		start = seam
	}
	return start, lineEnd, next
}

func (rs *rows) seam(grid int) int {
	if i := strings.LastIndexByte(rs.buffer.slice(grid-seamReach, grid), ' '); i >= 0 {
		grid += i + 1 - seamReach
	}
	return rs.buffer.graphemeStart(grid)
}

func (rs *rows) layout(s string) *text.Paragraph {
	key := layoutKey{s, rs.options.Width}
	if p, ok := rs.young[key]; ok {
		return p
	}
	p, ok := rs.old[key]
	if !ok {
		p = rs.engine.Layout([]text.Span{{Text: s, Style: rs.style}}, rs.options)
	}
	if rs.young == nil || rs.youngBytes > layoutBudget {
		rs.old, rs.young, rs.youngBytes = rs.young, map[layoutKey]*text.Paragraph{}, 0
	}
	rs.young[key] = p
	rs.youngBytes += len(s) + 8
	return p
}
