package document

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/paint"
)

// FocusGained implements fyne.Focusable.
func (r *Reader) FocusGained() {
	r.ringed = r.pointer.drag == released && !r.HasSelection()
	r.redraw()
}

// FocusLost implements fyne.Focusable.
func (r *Reader) FocusLost() {
	r.ringed, r.chosen = false, 0
	r.redraw()
}

// TypedRune implements fyne.Focusable.
func (r *Reader) TypedRune(typed rune) {
	if r.OnTyped != nil {
		r.OnTyped(typed)
	}
}

// TypedKey implements fyne.Focusable. Left and Right step through the links
// and buttons in view, and Enter presses one.
func (r *Reader) TypedKey(event *fyne.KeyEvent) {
	const step = 42
	r.message = ""
	switch chosen, found := r.chosenTarget(); {
	case event.Name == fyne.KeyLeft:
		r.choose(-1)
	case event.Name == fyne.KeyRight:
		r.choose(1)
	case control.IsEnter(event.Name) && found:
		r.press(chosen)
	default:
		scroll := map[fyne.KeyName]func(){
			fyne.KeyUp: func() { r.scroll(-step) }, fyne.KeyDown: func() { r.scroll(step) },
			fyne.KeyPageUp: func() { r.Page(-1) }, fyne.KeyPageDown: func() { r.Page(1) },
			fyne.KeyHome: r.toTop, fyne.KeyEnd: r.ToEnd,
		}[event.Name]
		if scroll != nil {
			r.chosen = 0
			scroll()
		} else if canvas := r.canvas(); canvas != nil && canvas.OnTypedKey() != nil {
			canvas.OnTypedKey()(event)
		}
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (r *Reader) TypedShortcut(shortcut fyne.Shortcut) {
	switch shortcut.(type) {
	case *fyne.ShortcutCopy:
		r.Copy()
	case *fyne.ShortcutSelectAll:
		r.SelectAll()
	default:
		if canvas, ok := r.canvas().(fyne.Shortcutable); ok {
			canvas.TypedShortcut(shortcut)
		}
	}
}

func (r *Reader) canvas() fyne.Canvas { return paint.CanvasOf(r.self) }

func (r *Reader) choose(direction int) {
	places := len(r.targets()) + 1 // and one for none
	r.chosen = (r.chosen + direction + places) % places
	r.redraw()
}

func (r *Reader) chosenTarget() (target, bool) {
	if r.chosen > 0 {
		if targets := r.targets(); r.chosen <= len(targets) {
			return targets[r.chosen-1], true
		}
	}
	return target{}, false
}
