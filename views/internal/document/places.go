package document

import (
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Place is a row in view: the spot where it starts, and its box in the widget.
type Place struct {
	Spot
	Box text.Box
}

// Places returns the rows in view, from the top.
func (r *Reader) Places() []Place {
	places := make([]Place, len(r.rows))
	f := r.flow(r.Size().Width)
	for i, p := range r.rows {
		places[i] = Place{Spot{p.key, p.from}, text.Box{X: f.x, Y: p.y, Width: f.width, Height: p.height}}
	}
	return places
}

// BringIn scrolls as little as it takes to show the row at a spot, with that much room above it.
func (r *Reader) BringIn(spot Spot, above float32) {
	if len(r.rows) == 0 {
		r.Jump(Anchor{spot, -above})
		return
	}
	wanted := r.flow(r.Size().Width).rowOf(spot)
	spot = Spot{wanted.key, wanted.from}
	lowest, y := max(above, r.Size().Height-wanted.height), above
	for _, p := range r.rows {
		if order := spot.compare(Spot{p.key, p.from}); order == 0 {
			y = clamp(p.y, above, lowest)
		} else if order > 0 {
			y = lowest
		}
	}
	r.Jump(Anchor{spot, -y})
}

// Selection returns where the selection starts and ends.
func (r *Reader) Selection() (from, to Spot) { return r.selection.from, r.selection.to }

// Deselect leaves nothing selected.
func (r *Reader) Deselect() { r.selection = selection{} }

// Replace shows content whose keys and offsets have changed. Moved says where
// a spot of the old content is now, so that the view and the selection stay put.
func (r *Reader) Replace(content Content, moved func(Spot) Spot) {
	r.anchor.Spot = moved(r.anchor.Spot)
	for _, s := range []*stretch{&r.selection.stretch, &r.selection.origin} {
		if *s != (stretch{}) {
			s.from, s.to = moved(s.from), moved(s.to)
		}
	}
	r.SetContent(content)
}

// pinned returns the heading of the first row in view, held at the top until
// the next heading pushes it out.
func (r *Reader) pinned() (heading placed, found bool) {
	if r.behaviour.Heading == nil || len(r.rows) == 0 {
		return heading, false
	}
	entry := r.behaviour.Heading(r.rows[0].entry)
	if entry < 0 {
		return heading, false
	}
	heading = r.flow(r.Size().Width).rowAt(entry, 0)
	for _, p := range r.rows {
		if r.behaviour.Heading(p.entry) != entry {
			heading.y = min(0, p.y-heading.height)
			break
		}
	}
	return heading, true
}

func (r *Reader) pinnedTargets() []target {
	heading, found := r.pinned()
	if !found {
		return nil
	}
	for i := range heading.targets {
		heading.targets[i].box.Y += heading.y
	}
	return heading.targets
}

// drawAbove draws what lies over the rows: the widget's own marks, and the pinned heading.
func (r *Reader) drawAbove(s *paint.Surface, hovered target) {
	if r.behaviour.Over != nil {
		r.behaviour.Over(s)
	}
	if heading, found := r.pinned(); found {
		drawShapes(s, heading)
		if hovered.button && hovered.box.Y < heading.bottom() {
			s.Rect(hovered.box, control.Wash(r.sheet.Colors), look.ControlRadius)
		}
		r.drawLabels(s, heading)
	}
}
