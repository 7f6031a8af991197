package control

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/paint"
)

// Focusable is a widget that can have the keyboard.
type Focusable interface {
	fyne.CanvasObject
	fyne.Focusable
}

// Focus gives the keyboard to a widget that is in the window.
func Focus(target Focusable) { CanvasOf(target).Focus(target) }

// HasFocus reports whether the keyboard's keys go to target.
func HasFocus(target Focusable) bool { return CanvasOf(target).Focused() == fyne.Focusable(target) }

func origin(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o)
}

// CanvasOf returns the canvas that o is on. What has never been laid out is on
// none, and gets the first window's, where it doesn't have the focus either.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas {
	if canvas := paint.CanvasOf(o); canvas != nil {
		return canvas
	}
	return fyne.CurrentApp().Driver().AllWindows()[0].Canvas()
}
