package document

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/views/internal/control"
	"orca/views/internal/text"
)

// drag is what the held button is doing.
type drag int

const (
	released  drag = iota
	pressed        // on content, and not moved yet
	trembling      // moved too little to select, but enough for Fyne to send no tap
	selecting
	scrolling
)

type pointer struct {
	at       fyne.Position
	inside   bool
	over     text.Box // the target or bar that is lit
	attended int64    // the entry whose actions show

	drag drag
	// spent says that the latest press was more than a click.
	spent     bool
	clicks    int
	pressedAt fyne.Position
	pressed   time.Time
	bar       bar
	grip      fyne.Position // where in its thumb the bar is held
	// pull keeps scrolling while a selection is dragged past an edge.
	pull *fyne.Animation
}

// MouseIn implements desktop.Hoverable.
func (r *Reader) MouseIn(event *desktop.MouseEvent) { r.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (r *Reader) MouseMoved(event *desktop.MouseEvent) {
	r.pointer.at, r.pointer.inside = event.Position, true
	t := r.hovered()
	if b, found := r.barAt(event.Position); found {
		t.box = b.track
	}
	r.light(t.box)
}

// MouseOut implements desktop.Hoverable.
func (r *Reader) MouseOut() {
	r.pointer.inside = false
	r.light(text.Box{})
}

// light draws again only if the pointer has reached something else.
func (r *Reader) light(box text.Box) {
	if attended := r.attended(); box != r.pointer.over || attended != r.pointer.attended {
		r.pointer.over, r.pointer.attended, r.sheet.copied = box, attended, nil
		r.Refresh()
	}
}

// Cursor implements desktop.Cursorable.
func (r *Reader) Cursor() desktop.Cursor {
	if r.hovered().do != nil {
		return desktop.PointerCursor
	}
	if at := r.pointer.at; len(r.rows) > 0 {
		p := r.rowNear(at.Y)
		if l, found := p.labelNear(at.X); found && contains(p.boxOf(l), at.X, at.Y) {
			return desktop.TextCursor
		}
	}
	return desktop.DefaultCursor
}

// MouseDown implements desktop.Mouseable.
func (r *Reader) MouseDown(event *desktop.MouseEvent) {
	if event.Button != desktop.MouseButtonPrimary || len(r.rows) == 0 {
		return
	}
	p := &r.pointer
	p.at, p.spent = event.Position, false
	r.chosen, r.message = 0, ""
	if b, found := r.barAt(p.at); found {
		r.grab(b)
		return
	}
	p.drag = pressed
	control.Focus(r.self)
	r.ringed = false
	p.countClick()
	if r.targetAt(p.at).do != nil {
		p.clicks = 1
	}
	picked := r.stretchAt(p.at, p.clicks)
	if event.Modifier&fyne.KeyModifierShift != 0 && r.selection != (selection{}) {
		r.selection.extend(picked)
		p.spent = true
	} else {
		r.selection = selection{picked, picked}
	}
	r.redraw()
}

// strayed reports whether the pointer has left the place of the latest press.
func (p *pointer) strayed() bool {
	const reach = 4
	dx, dy := p.at.Subtract(p.pressedAt).Components()
	return dx*dx+dy*dy > reach*reach
}

func (p *pointer) countClick() {
	if time.Since(p.pressed) > fyne.CurrentApp().Driver().DoubleTapDelay() || p.strayed() {
		p.clicks = 0
	}
	p.clicks++
	p.pressed, p.pressedAt = time.Now(), p.at
}

// grab takes hold of a thumb, which first jumps to a click beside it.
func (r *Reader) grab(b bar) {
	p := &r.pointer
	p.drag, p.bar, p.spent = scrolling, b, true
	p.grip = p.at.SubtractXY(b.thumb.X, b.thumb.Y)
	if !contains(b.thumb, p.at.X, p.at.Y) {
		p.grip = fyne.NewPos(b.thumb.Width/2, b.thumb.Height/2)
		r.dragBar()
	}
}

// MouseUp implements desktop.Mouseable.
func (r *Reader) MouseUp(*desktop.MouseEvent) { r.release() }

// Dragged implements fyne.Draggable.
func (r *Reader) Dragged(event *fyne.DragEvent) {
	p := &r.pointer
	p.at = event.Position
	switch {
	case p.drag == scrolling:
		r.dragBar()
	case (p.drag == pressed || p.drag == trembling) && !p.strayed():
		p.drag = trembling
	case p.drag != released && len(r.rows) > 0:
		p.drag, p.spent, r.following = selecting, true, false
		r.selection.extend(r.stretchAt(p.at, p.clicks))
		r.redraw()
		r.pullPastEdge()
	}
}

func (r *Reader) pullPastEdge() {
	p := &r.pointer
	beyond := func() float32 { return p.at.Y - clamp(p.at.Y, 0, r.Size().Height) }
	if p.pull != nil || beyond() == 0 {
		return
	}
	p.pull = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		if beyond() == 0 || p.drag != selecting {
			return
		}
		if r.scroll(float32(int(clamp(beyond()/2, -120, 120)))); len(r.rows) > 0 {
			r.selection.extend(r.stretchAt(p.at, p.clicks))
			r.redraw()
		}
	}}
	p.pull.Start()
}

// DragEnd implements fyne.Draggable. Fyne has just taken the focus away if the
// drag ended over something else, and the selection needs it to be copied.
func (r *Reader) DragEnd() {
	r.release()
	if r.HasSelection() {
		control.Focus(r.self)
	}
}

func (r *Reader) release() {
	was := r.pointer.drag
	r.stopDragging()
	if was == trembling {
		r.Tapped(&fyne.PointEvent{Position: r.pointer.pressedAt})
	} else if was >= selecting {
		r.Refresh()
	}
}

func (r *Reader) stopDragging() {
	if r.pointer.pull != nil {
		r.pointer.pull.Stop()
	}
	r.pointer.drag, r.pointer.pull = released, nil
}

// Tapped implements fyne.Tappable.
func (r *Reader) Tapped(event *fyne.PointEvent) {
	if !r.pointer.spent {
		r.press(r.targetAt(event.Position))
	}
	r.pointer.spent = false
}

// Scrolled implements fyne.Scrollable.
func (r *Reader) Scrolled(event *fyne.ScrollEvent) {
	dx, dy := event.Scrolled.Components()
	if dx*dx > dy*dy && len(r.rows) > 0 {
		if p := r.rowNear(event.Position.Y); p.overflows() {
			p.slide.x -= dx * wheelGain
			r.Refresh()
		}
		return
	}
	limit := 4 * r.Size().Height
	r.chosen = 0
	r.scroll(clamp(-dy*wheelGain, -limit, limit))
}
