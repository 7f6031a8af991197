package paint

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/text"
)

// layer is a clipped region and what is drawn in it.
type layer struct {
	widget.BaseWidget
	box     text.Box // in the surface's coordinates
	objects []fyne.CanvasObject
	next    []fyne.CanvasObject // the drawing in progress
}

func newLayer() *layer {
	l := &layer{}
	l.ExtendBaseWidget(l)
	return l
}

// commit shows the drawing in progress. Fyne may be walking the old slice, so
// that isn't reused.
func (l *layer) commit() {
	l.objects, l.next = l.next, make([]fyne.CanvasObject, 0, len(l.next))
}

func (l *layer) CreateRenderer() fyne.WidgetRenderer { return layerRenderer{l} }

type layerRenderer struct{ layer *layer }

func (r layerRenderer) Objects() []fyne.CanvasObject { return r.layer.objects }
func (layerRenderer) MinSize() fyne.Size             { return fyne.Size{} }
func (layerRenderer) Layout(fyne.Size)               {}
func (layerRenderer) Refresh()                       {}
func (layerRenderer) Destroy()                       {}
func (layerRenderer) IsClip()                        {}
