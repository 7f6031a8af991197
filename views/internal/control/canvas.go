package control

import "fyne.io/fyne/v2"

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

// CanvasOf returns the canvas that o is on. Fyne learns that only when it
// first paints o; until then it is the canvas of Orca's one window.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	if canvas := driver.CanvasForObject(o); canvas != nil {
		return canvas
	}
	return driver.AllWindows()[0].Canvas()
}
