package document

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"orca/views/internal/text"
)

// stretch is the content from one spot up to another.
type stretch struct{ from, to Spot }

type selection struct {
	stretch
	// origin is what the first click selected, which a drag always keeps.
	origin stretch
}

func (s *selection) extend(to stretch) {
	s.stretch = s.origin
	if to.from.compare(s.from) < 0 {
		s.from = to.from
	}
	if to.to.compare(s.to) > 0 {
		s.to = to.to
	}
}

// within returns the stretch as offsets of one entry's block.
func (s stretch) within(entry Entry) (from, to int) {
	const far = math.MaxInt / 2
	offset := func(spot Spot) int {
		switch {
		case spot.Key < entry.Key:
			return -far
		case spot.Key > entry.Through:
			return far
		default:
			return spot.Offset
		}
	}
	return offset(s.from), offset(s.to)
}

// HasSelection reports whether anything is selected.
func (r *Reader) HasSelection() bool { return r.selection.from != r.selection.to }

// Selected returns the first and last keys that the selection touches.
func (r *Reader) Selected() (from, through int64) { return r.selection.from.Key, r.selection.to.Key }

// SelectAll selects all content, loaded or not.
func (r *Reader) SelectAll() {
	all := stretch{to: Spot{Key: Last}}
	r.selection = selection{all, all}
	r.redraw()
}

// SelectedText returns what is both selected and loaded.
func (r *Reader) SelectedText() string {
	var out strings.Builder
	for i := r.content.find(r.selection.from.Key); i < len(r.content.Entries); i++ {
		if from, to := r.selection.within(r.content.Entries[i]); from < to {
			r.content.Block(i).write(&out, from, to)
		}
	}
	return strings.TrimRight(out.String(), "\n")
}

// Copy puts the selection on the clipboard.
func (r *Reader) Copy() {
	switch {
	case !r.HasSelection():
	case r.behaviour.Copy != nil:
		r.behaviour.Copy()
	default:
		r.CopyText(r.SelectedText())
	}
}

// selected returns the selected parts of a label.
func (r *Reader) selected(p placed, l label) []text.Box {
	if l.offset == unselectable || !r.HasSelection() {
		return nil
	}
	from, to := r.selection.within(r.content.Entries[p.entry])
	from, to = from-l.offset, to-l.offset
	if l.text == "" && from <= 0 && to > 0 {
		return []text.Box{{Width: 5, Height: l.Height}}
	}
	return r.within(r.selection.stretch, p, l)
}

// rowNear returns the row in view that is nearest to a height.
func (r *Reader) rowNear(y float32) placed {
	for _, p := range r.rows {
		if y < p.bottom() {
			return p
		}
	}
	return r.rows[len(r.rows)-1]
}

// labelNear returns the row's selectable label that x is in or after.
func (p placed) labelNear(x float32) (nearest label, found bool) {
	for _, l := range p.labels {
		if l.offset != unselectable && (!found || l.x-columnGap/2 <= x) {
			nearest, found = l, true
		}
	}
	return nearest, found
}

// stretchAt returns what that many clicks select at a point: a caret, a word,
// or the whole row.
func (r *Reader) stretchAt(at fyne.Position, clicks int) stretch {
	p := r.rowNear(at.Y)
	l, found := p.labelNear(at.X)
	var from, to int
	switch x, y := at.X-l.x, at.Y-p.y-l.y; {
	case at.Y >= p.bottom():
		from, to = p.to, p.to
	case !found:
		from, to = p.from, p.from
	case clicks >= 3:
		from, to = l.offset, l.offset+len(l.text)
	case y < 0:
		from, to = l.offset, l.offset
	case clicks == 2:
		offset := l.OffsetAt(x, y)
		if caret, _ := l.Caret(offset); caret > x || offset == len(l.text) {
			offset = text.PreviousGrapheme(l.text, offset)
		}
		from, to = text.WordAt(l.text, offset)
		from, to = l.offset+from, l.offset+to
	default:
		from = l.offset + l.OffsetAt(x, y)
		to = from
	}
	return stretch{Spot{p.key, from}, Spot{p.key, to}}
}
