package document

import "fyne.io/fyne/v2"

// targets returns the targets in view, in the widget's coordinates.
func (r *Reader) targets() []target {
	var targets []target
	for _, p := range r.rows {
		for _, t := range p.targets {
			if p.overflows() {
				right := min(t.box.X+t.box.Width, p.window.X+p.window.Width)
				t.box.X = max(t.box.X, p.window.X)
				t.box.Width = right - t.box.X
			}
			t.box.Y += p.y
			if t.box.Width > 0 && t.box.Y+t.box.Height > 0 && t.box.Y < r.Size().Height {
				targets = append(targets, t)
			}
		}
	}
	targets = append(targets, r.pinnedTargets()...)
	if box, _, shown := r.jumpButton(); shown {
		targets = append(targets, target{box: box, do: r.ToEnd})
	}
	return targets
}

// targetAt returns the target at a point, or the zero target.
func (r *Reader) targetAt(at fyne.Position) (top target) {
	for _, t := range r.targets() {
		if contains(t.box, at.X, at.Y) {
			top = t
		}
	}
	return top
}

// hovered returns the target under the pointer, or the zero target.
func (r *Reader) hovered() target {
	if !r.pointer.inside || r.pointer.drag >= selecting {
		return target{}
	}
	return r.targetAt(r.pointer.at)
}

// press does what a target does. The reader lets go of the end first, so that
// a row that opens grows downward from where it was clicked.
func (r *Reader) press(t target) {
	if t.do != nil {
		r.following = false
		t.do()
		r.Refresh()
	}
}
