package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Pressable is the behaviour of a button, for a widget to embed: a click
// presses it without taking the focus, and so do Enter and Space once Tab has
// brought the focus there. Other keys go on to the canvas.
type Pressable struct {
	OnTapped func()
	OnFocus  func()

	owner                      fyne.Widget
	hovered, focused, disabled bool
}

// NewPressable returns the behaviour of owner, which it refreshes when its look should change.
func NewPressable(owner fyne.Widget, onTapped func()) Pressable {
	return Pressable{owner: owner, OnTapped: onTapped}
}

// Hovered reports whether the pointer is over the widget.
func (p *Pressable) Hovered() bool { return p.hovered }

// Focused reports whether the widget has the keyboard.
func (p *Pressable) Focused() bool { return p.focused }

// HasFocus reports whether the widget has the keyboard, or will have it again
// once a popup closes or the window is back in front.
func (p *Pressable) HasFocus() bool { return p.focused || any(CanvasOf(p.owner).Focused()) == p.owner }

// Disabled implements fyne.Disableable.
func (p *Pressable) Disabled() bool { return p.disabled }

// Disable implements fyne.Disableable.
func (p *Pressable) Disable() { p.SetEnabled(false) }

// Enable implements fyne.Disableable.
func (p *Pressable) Enable() { p.SetEnabled(true) }

// SetEnabled says whether the widget can be pressed.
func (p *Pressable) SetEnabled(enabled bool) { p.set(&p.disabled, !enabled) }

// Tapped implements fyne.Tappable.
func (p *Pressable) Tapped(*fyne.PointEvent) {
	if !p.disabled && p.OnTapped != nil {
		p.OnTapped()
	}
}

// TypedKey implements fyne.Focusable.
func (p *Pressable) TypedKey(event *fyne.KeyEvent) {
	if IsEnter(event.Name) {
		p.Tapped(nil)
	} else if onKey := CanvasOf(p.owner).OnTypedKey(); onKey != nil && event.Name != fyne.KeySpace {
		onKey(event)
	}
}

// TypedRune implements fyne.Focusable. Space presses as a rune, not as a key,
// or its rune would land wherever the press sends the focus.
func (p *Pressable) TypedRune(r rune) {
	if r == ' ' {
		p.Tapped(nil)
	}
}

// KeyDown implements desktop.Keyable.
func (p *Pressable) KeyDown(*fyne.KeyEvent) {}

// KeyUp implements desktop.Keyable, so that the canvas hears of a chord's end.
func (p *Pressable) KeyUp(event *fyne.KeyEvent) {
	if keyboard, hasKeys := CanvasOf(p.owner).(desktop.Canvas); hasKeys && keyboard.OnKeyUp() != nil {
		keyboard.OnKeyUp()(event)
	}
}

// FocusGained implements fyne.Focusable.
func (p *Pressable) FocusGained() {
	p.set(&p.focused, true)
	if p.OnFocus != nil {
		p.OnFocus()
	}
}

// FocusLost implements fyne.Focusable.
func (p *Pressable) FocusLost() { p.set(&p.focused, false) }

// MouseIn implements desktop.Hoverable.
func (p *Pressable) MouseIn(*desktop.MouseEvent) { p.set(&p.hovered, true) }

// MouseMoved implements desktop.Hoverable.
func (p *Pressable) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (p *Pressable) MouseOut() { p.set(&p.hovered, false) }

// Cursor implements desktop.Cursorable.
func (p *Pressable) Cursor() desktop.Cursor {
	if p.disabled {
		return desktop.DefaultCursor
	}
	return desktop.PointerCursor
}

func (p *Pressable) set(flag *bool, value bool) {
	if *flag != value {
		*flag = value
		p.owner.Refresh()
	}
}
