package document

import (
	"strings"

	"orca/chat"
	"orca/internal/match"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// marks are the highlights of a search.
type marks struct {
	query   *match.Query // or nil
	current stretch
}

// Mark highlights what a query matches, wherever it comes into view.
func (r *Reader) Mark(query match.Query) {
	if r.marks = (marks{}); !query.Empty() {
		r.marks.query = &query
	}
	r.redraw()
}

// Marked reports whether a query is being highlighted.
func (r *Reader) Marked() bool { return r.marks.query != nil }

// Matches returns the offsets of what a query matches in a block, in order.
func Matches(block Block, query match.Query) (spans []chat.Span) {
	block.texts(0, func(offset int, shown string) {
		for _, span := range query.In(shown) {
			spans = append(spans, chat.Span{From: offset + span.From, To: offset + span.To})
		}
	})
	return spans
}

// ShowMatch makes one of the [Matches] of a loaded entry stand out, and scrolls to it if it must.
func (r *Reader) ShowMatch(key int64, span chat.Span) {
	r.marks.current = stretch{Spot{key, span.From}, Spot{key, span.To}}
	if _, box, shown := r.currentInView(); !shown || box.Y < matchMargin || box.Y+box.Height > r.Size().Height-matchMargin {
		p := r.flow(r.Size().Width).rowOf(r.marks.current.from)
		box, _ := r.currentIn(p)
		r.Jump(Anchor{Spot{key, p.from}, box.Y - float32(int(r.Size().Height/3))})
	}
	if p, box, shown := r.currentInView(); shown && p.overflows() && (box.X < p.window.X || box.X+box.Width > p.window.X+p.window.Width) {
		p.slide.x += box.X - p.window.X - p.window.Width/3
	}
	r.Refresh()
}

// matchMargin keeps a match among its neighbours, and clear of the jump button.
const matchMargin = 48

// CurrentMatch returns the text that ShowMatch made stand out, if it starts in view.
func (r *Reader) CurrentMatch() string {
	var out strings.Builder
	if p, box, shown := r.currentInView(); shown && box.Y >= 0 && box.Y < r.Size().Height && box.X >= 0 && box.X < r.Size().Width {
		r.content.Block(p.entry).write(&out, r.marks.current.from.Offset, r.marks.current.to.Offset)
	}
	return out.String()
}

func (r *Reader) currentInView() (p placed, box text.Box, shown bool) {
	for _, p := range r.rows {
		if box, found := r.currentIn(p); found {
			return p, box, true
		}
	}
	return p, box, false
}

// currentIn returns where in the widget the current match starts, if a row has it.
func (r *Reader) currentIn(p placed) (box text.Box, found bool) {
	for _, l := range p.labels {
		if boxes := r.within(r.marks.current, p, l); len(boxes) > 0 {
			return moved(boxes[0], l.x, p.y+l.y), true
		}
	}
	return box, false
}

// within returns the parts of a label that lie in a stretch.
func (r *Reader) within(s stretch, p placed, l label) []text.Box {
	from, to := s.within(r.content.Entries[p.entry])
	if from, to = max(from-l.offset, 0), min(to-l.offset, len(l.text)); from >= to || l.offset == unselectable {
		return nil
	}
	return l.Boxes(from, to)
}

// drawMarks draws what lies beneath a label's text.
func (r *Reader) drawMarks(s *paint.Surface, p placed, l label) {
	if r.marks.query == nil || l.offset == unselectable {
		return
	}
	if l.markedFor != r.marks.query {
		l.markedFor, l.marked = r.marks.query, r.marks.query.In(l.text)
	}
	for _, span := range l.marked {
		for _, box := range l.Boxes(span.From, span.To) {
			s.Rect(moved(box, l.x, p.y+l.y), r.sheet.Colors.Match, look.MatchRadius)
		}
	}
	for _, box := range r.within(r.marks.current, p, l) {
		s.Rect(moved(box, l.x, p.y+l.y), r.sheet.Colors.Match, look.MatchRadius)
	}
}

// frameMatch frames the current match.
func (r *Reader) frameMatch(s *paint.Surface, p placed, l label) {
	if r.marks.query == nil || l.offset == unselectable {
		return
	}
	for _, box := range r.within(r.marks.current, p, l) {
		box.Width += 2
		s.Frame(moved(box, l.x-1, p.y+l.y), r.sheet.Colors.Attention, look.MatchRadius)
	}
}

// visitor is told a text that a block shows, and the offset where it starts.
type visitor func(offset int, shown string)

// These blocks are not searched.
func (*Band) texts(int, visitor)    {}
func (Room) texts(int, visitor)     {}
func (Excerpt) texts(int, visitor)  {}
func (space) texts(int, visitor)    {}
func (Buttons) texts(int, visitor)  {}
func (pictures) texts(int, visitor) {}

func (p *prose) texts(start int, visit visitor) { visit(start, p.Text) }
func (c *code) texts(start int, visit visitor)  { visit(start, c.source) }
func (d *diff) texts(start int, visit visitor)  { visit(start, d.patch[d.skipped:]) }

func (l *Line) texts(start int, visit visitor) {
	if !l.Aside {
		visit(start, joined(l.spans()))
	}
}

func (k *stack) texts(start int, visit visitor) {
	for i, block := range k.blocks {
		block.texts(start+k.ends[i]-block.size(), visit)
	}
}

func (m *Markdown) texts(start int, visit visitor) {
	for i := range m.stream.Len() {
		m.section(i).block.texts(start+m.start(i), visit)
	}
}

func (t *table) texts(start int, visit visitor) {
	for _, cells := range t.Rows {
		for _, cell := range cells {
			visit(start, cell.Text)
			start += len(cell.Text) + 1
		}
	}
}

func (t *terminal) texts(start int, visit visitor) {
	if !strings.ContainsAny(t.output, controls) {
		visit(start, t.output)
		return
	}
	for offset := 0; offset < t.size(); {
		at := pieceAt(t.output, offset)
		visit(start+at.from, Printed(at.of(t.output)))
		offset = at.next
	}
}
