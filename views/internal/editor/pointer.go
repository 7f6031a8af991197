package editor

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

const (
	// Clicks this close in time and place count as one double or triple click.
	clickInterval = 450 * time.Millisecond
	clickSlop     = 4

	autoscrollInterval = 60 * time.Millisecond
)

// pointer is the press or drag in progress.
type pointer struct {
	pressedAt   time.Time
	pressed, at fyne.Position
	clicks      int // 1 selects by grapheme, 2 by word and 3 by line
	from, to    int // what the press selected, which a drag keeps
	down        bool
	scrolling   bool // an autoscroll tick is due
	onThumb     bool
	grip        float32 // where the thumb is held
}

// Cursor is part of desktop.Cursorable.
func (e *Editor) Cursor() desktop.Cursor { return desktop.TextCursor }

// Tapped is part of fyne.Tappable. MouseDown has placed the caret by now.
func (e *Editor) Tapped(*fyne.PointEvent) { e.focus() }

func (e *Editor) focus() {
	if c := e.canvas(); c != nil && !e.focused {
		c.Focus(e)
	}
}

// MouseDown is part of desktop.Mouseable.
func (e *Editor) MouseDown(event *desktop.MouseEvent) {
	e.focus()
	e.guard = guard{}
	if event.Button != desktop.MouseButtonPrimary {
		return
	}
	p, now := &e.pointer, e.clock.now()
	moved := event.Position.Subtract(p.pressed)
	if now.Sub(p.pressedAt) > clickInterval || math.Hypot(float64(moved.X), float64(moved.Y)) > clickSlop {
		p.clicks = 0
	}
	p.pressedAt, p.pressed, p.at, p.down = now, event.Position, event.Position, true
	p.clicks = min(p.clicks+1, 3)

	thumb := e.view.thumb
	if p.onThumb = thumb.Height > 0 && p.at.X >= e.Size().Width-gutter; p.onThumb {
		if p.grip = p.at.Y - thumb.Y; p.grip < 0 || p.grip > thumb.Height {
			p.grip = thumb.Height / 2
			e.dragThumb()
		}
		return
	}
	if event.Modifier&shift != 0 {
		p.from, p.to = e.selection.anchor, e.selection.anchor
	} else {
		p.from, p.to = e.unitAt(p.at)
	}
	e.selectToPointer()
}

// MouseUp is part of desktop.Mouseable.
func (e *Editor) MouseUp(*desktop.MouseEvent) { e.pointer.down = false }

// DragEnd is part of fyne.Draggable. Fyne has just taken the focus away if the
// button was released outside.
func (e *Editor) DragEnd() {
	e.pointer.down = false
	e.focus()
}

// Dragged is part of fyne.Draggable. Past an edge, the text scrolls for as long
// as the pointer stays there.
func (e *Editor) Dragged(event *fyne.DragEvent) {
	p := &e.pointer
	p.at = event.Position
	switch {
	case !p.down:
	case p.onThumb:
		e.dragThumb()
	case !p.scrolling:
		e.autoscroll()
	default:
		e.selectToPointer()
	}
}

func (e *Editor) autoscroll() {
	p, size := &e.pointer, e.Size()
	if p.scrolling = false; !p.down {
		return
	}
	before := e.view
	if e.config.SingleLine {
		e.view.left += beyond(p.at.X, size.Width)
	} else if distance := beyond(p.at.Y, size.Height); distance != 0 {
		e.scroll(int(distance/e.lineHeight() + float32(math.Copysign(1, float64(distance)))))
	}
	e.view.following = false
	e.settle()
	e.selectToPointer()
	if p.scrolling = e.view.top != before.top || e.view.left != before.left; p.scrolling {
		e.clock.after(autoscrollInterval, e.autoscroll)
	}
}

// beyond returns how far v lies outside 0 to limit.
func beyond(v, limit float32) float32 { return v - min(max(v, 0), limit) }

func (e *Editor) dragThumb() {
	travel := max(1, e.Size().Height-e.view.thumb.Height)
	share := float64(min(max((e.pointer.at.Y-e.pointer.grip)/travel, 0), 1))
	lastTop, _ := e.rows.step(e.rows.at(e.buffer.len()), 1-e.capacity())
	e.view.top, e.view.following = int(share*float64(lastTop.start)), false
	e.Refresh()
}

func (e *Editor) selectToPointer() {
	p := &e.pointer
	from, to := e.unitAt(p.at)
	s := selection{anchor: p.from, caret: max(to, p.to)}
	if from < p.from {
		s = selection{anchor: p.to, caret: from}
	}
	r, _ := e.pointAt(p.at)
	s.rowEnd = r.place(s.caret).rowEnd
	e.setSelection(s)
}

// pointAt returns the row in view that is nearest to a position, and the x on it.
func (e *Editor) pointAt(at fyne.Position) (r row, x float32) {
	r, _ = e.rows.step(e.rows.at(e.view.top), min(max(int(at.Y/e.lineHeight()), 0), e.capacity()-1))
	if e.config.SingleLine {
		return r, at.X - beyond(at.X, e.Size().Width) + e.view.left
	}
	return r, at.X
}

// unitAt returns the boundary, word or line at a position.
func (e *Editor) unitAt(at fyne.Position) (from, to int) {
	r, x := e.pointAt(at)
	offset := r.offsetAt(x)
	switch {
	case e.pointer.clicks == 3:
		_, next := e.buffer.lineEnd(r.start, e.buffer.len())
		return e.buffer.lineStart(r.start, 0), next
	case e.pointer.clicks == 2 && r.start < r.end:
		// The boundary is the nearer one: the pointer may be on the grapheme before it.
		if offset == r.end || offset > r.start && (x < r.x(offset)) != r.line.RightToLeft() {
			offset--
		}
		return e.buffer.wordAt(offset)
	default:
		return offset, offset
	}
}
