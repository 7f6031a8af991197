package paint

import (
	"sync"

	"fyne.io/fyne/v2"
)

// canvases holds the canvas of each widget that has a renderer, as its engine names it.
var canvases sync.Map

// CanvasOf returns the canvas that o is on, or nil. Fyne learns that only when
// it first paints o, which is too late to focus it in the right one of several windows.
func CanvasOf(o fyne.CanvasObject) fyne.Canvas {
	if canvas, known := canvases.Load(o); known {
		return canvas.(fyne.Canvas)
	}
	return fyne.CurrentApp().Driver().CanvasForObject(o)
}
