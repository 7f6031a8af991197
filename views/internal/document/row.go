package document

import (
	"image/color"

	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// row is all that is drawn for the offsets from <= offset < to of a block: a
// paragraph, a line of code, a row of a table.
type row struct {
	from, to int
	height   float32
	shapes   []shape
	labels   []label
	targets  []target
	panel    *panel
	// slide scrolls the selectable labels sideways, within window.
	slide  *slide
	window text.Box
	// acts marks a row that brings out its entry's actions.
	acts bool
}

// shape is an icon, a thumbnail, or else a rectangle.
type shape struct {
	box       text.Box
	color     color.NRGBA
	radius    float32
	icon      paint.Icon
	outline   bool
	thumbnail *thumbnail
}

// label is a paragraph in its place.
type label struct {
	*paragraph
	x, y float32
	// offset is where its text starts in the block, or unselectable.
	offset int
}

const unselectable = -1

// target is an area that can be clicked.
type target struct {
	box  text.Box
	do   func()
	hint string // where it leads
	name string // of one that has no words and leads nowhere
	// icon is that of an Action.
	icon paint.Icon
	// button lights the area under the pointer.
	button bool
}

// panel is a row's share of a rounded background that several rows stand on.
type panel struct {
	box           text.Box
	fill, stroke  color.NRGBA
	radius        float32
	opens, closes bool
}

// slide is how far a wide block is scrolled sideways.
type slide struct {
	x float32
	// extent is the width of the widest row seen so far.
	extent float32
}

// show puts a row of that width in a window, and returns how far to its left
// the row starts.
func (s *slide) show(r *row, window text.Box, width float32) float32 {
	s.extent = max(s.extent, width)
	s.x = clamp(s.x, 0, s.extent-window.Width)
	r.slide, r.window = s, window
	return s.x
}

func (r *row) fill(box text.Box, c color.NRGBA) {
	r.shapes = append(r.shapes, shape{box: box, color: c})
}

func (r *row) icon(icon paint.Icon, c color.NRGBA, x, middle, side float32) {
	r.shapes = append(r.shapes, shape{box: text.Box{X: x, Y: middle - side/2, Width: side, Height: side}, color: c, icon: icon})
}

func (r *row) put(p *paragraph, x, y float32, offset int) {
	r.labels = append(r.labels, label{p, x, y, offset})
}

// move shifts the row's content. Moving it down makes the row taller.
func (r *row) move(dx, dy float32) {
	r.height += dy
	r.window = moved(r.window, dx, dy)
	for i := range r.shapes {
		r.shapes[i].box = moved(r.shapes[i].box, dx, dy)
	}
	for i := range r.targets {
		r.targets[i].box = moved(r.targets[i].box, dx, dy)
	}
	for i := range r.labels {
		r.labels[i].x += dx
		r.labels[i].y += dy
	}
	if r.panel != nil {
		r.panel.box = moved(r.panel.box, dx, dy)
	}
}

// rebase turns a row's offsets into those of a block that holds it at start.
func (r *row) rebase(start int) *row {
	r.from += start
	r.to += start
	for i := range r.labels {
		if r.labels[i].offset != unselectable {
			r.labels[i].offset += start
		}
	}
	return r
}

func moved(b text.Box, dx, dy float32) text.Box {
	b.X += dx
	b.Y += dy
	return b
}

func contains(b text.Box, x, y float32) bool {
	return b.X <= x && x < b.X+b.Width && b.Y <= y && y < b.Y+b.Height
}

// firstMiddle returns the height of the middle of the row's first line.
func (r *row) firstMiddle() float32 {
	if len(r.labels) == 0 || len(r.labels[0].Lines) == 0 {
		return min(r.height, LineHeight) / 2
	}
	return r.labels[0].y + r.labels[0].Lines[0].Height/2
}

// overflows reports whether the row belongs to a block that scrolls sideways.
func (r *row) overflows() bool { return r.slide != nil && r.slide.extent > r.window.Width }
