// Package paint lets a widget draw itself afresh on every refresh, while the
// canvas objects behind the drawing are kept: a line of text that was on screen
// is moved, and only new lines are turned into pixels.
package paint

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/text"
)

// maxPasses bounds the redraws that a drawing may ask for while it runs.
const maxPasses = 3

type renderer struct {
	owner   fyne.Widget
	draw    func(*Surface, fyne.Size)
	minSize func() fyne.Size
	surface *Surface

	drawn, drawing, again bool
}

// NewRenderer returns a renderer that calls draw whenever the owner is resized
// or refreshed, and clips the drawing to the owner. A nil minSize means zero.
func NewRenderer(owner fyne.Widget, engine *text.Engine, draw func(s *Surface, size fyne.Size), minSize func() fyne.Size) fyne.WidgetRenderer {
	if engine != nil && engine.Canvas != nil {
		canvases.Store(owner, engine.Canvas)
	}
	return &renderer{owner: owner, draw: draw, minSize: minSize, surface: newSurface(engine)}
}

// Layout comes with the same size only as Fyne begins a frame, and then needn't ask for another.
func (r *renderer) Layout(size fyne.Size) {
	box := r.surface.root.box
	same := r.drawn && size == fyne.NewSize(box.Width, box.Height)
	if r.redraw(); !same {
		r.surface.askForFrame()
	}
}

// Refresh asks for a frame even if nothing has changed: Show has no other way to ask.
func (r *renderer) Refresh() {
	r.redraw()
	r.surface.askForFrame()
}

func (r *renderer) redraw() {
	if r.drawing { // placing a child made it ask for more room
		r.again = true
		return
	}
	r.drawn, r.drawing = true, true
	for range maxPasses {
		r.again = false
		size := r.owner.Size()
		r.surface.begin(r.canvas(), size)
		r.draw(r.surface, size)
		r.surface.end()
		if !r.again {
			break
		}
	}
	r.drawing = false
	if engine := r.surface.engine; engine != nil && engine.Drawn != nil {
		engine.Drawn()
	}
}

// Objects is asked before every frame. That is the only sign Fyne gives of a
// new scale, or of having replaced the renderer of a widget that was long hidden.
func (r *renderer) Objects() []fyne.CanvasObject {
	if c := r.canvas(); !r.drawing && (!r.drawn || c != nil && scaleOf(c) != r.surface.scale) {
		r.Refresh()
	}
	return r.surface.root.objects
}

func (r *renderer) MinSize() fyne.Size {
	if r.minSize == nil {
		return fyne.Size{}
	}
	return r.minSize()
}

func (r *renderer) Destroy() { canvases.Delete(r.owner) }

// IsClip makes Fyne clip the owner, as it does a container.Clip.
func (r *renderer) IsClip() {}

// canvas is nil until the owner has been on screen.
func (r *renderer) canvas() fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(r.owner)
}

// scaleOf returns device pixels per unit. Canvas.Scale leaves out the doubling
// of a Retina screen.
func scaleOf(c fyne.Canvas) float32 {
	const far = 10000
	x, _ := c.PixelCoordinateForPosition(fyne.NewPos(far, 0))
	return float32(x) / far
}
