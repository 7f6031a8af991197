package app

import (
	"os"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"orca/internal/locate"
)

// scaleVariable is Fyne's one way to scale a single program.
const scaleVariable = "FYNE_SCALE"

var zoomSteps = []float32{0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.5, 1.7, 2}

// zoom is a factor on top of the scale that the program was started with.
type zoom struct{ base, factor float32 }

func newZoom(factor float32) zoom {
	z := zoom{base: 1, factor: 1}
	if base, err := strconv.ParseFloat(os.Getenv(scaleVariable), 32); err == nil && base > 0 {
		z.base = float32(base)
	} else if base := fyne.CurrentApp().Settings().Scale(); base > 0 {
		z.base = base
	}
	if factor != 1 && slices.Contains(zoomSteps, factor) {
		z.set(factor)
	}
	return z
}

func (z *zoom) set(factor float32) {
	z.factor = factor
	locate.SetOwn(scaleVariable, strconv.FormatFloat(float64(z.base*factor), 'f', 2, 32))
}

// extent is a window's size at factor 1. Fyne rounds sizes up, so going by the
// canvas alone would grow the window at every step.
type extent fyne.Size

// rounding is by how much Fyne's rounding may change an extent.
const rounding = 6

// resize returns the canvas size that fills the same screen at another factor.
func (e *extent) resize(size fyne.Size, from, to float32) fyne.Size {
	now := fyne.NewSize(size.Width*from, size.Height*from)
	if off := now.Subtract(fyne.Size(*e)); max(off.Width, -off.Width, off.Height, -off.Height) > rounding {
		*e = extent(now)
	}
	return fyne.NewSize(float32(int(e.Width/to)), float32(int(e.Height/to)))
}

// zoomBy scales the content of all windows, and keeps their sizes on the screen. It goes no
// further than they have room for, or Fyne would grow them past the screen's edges.
func (p *program) zoomBy(direction int) {
	from, to := p.zoom.factor, float32(1)
	if direction != 0 {
		to = zoomSteps[max(0, min(slices.Index(zoomSteps, from)+direction, len(zoomSteps)-1))]
	}
	if to == from {
		return
	}
	for _, d := range p.windows {
		if to > max(from, 1) && d.visible && !d.hasRoom(from, to) {
			d.content.Tell(p.words.Text("app.noRoomToZoom"))
			d.raise()
			return
		}
	}
	p.zoom.set(to)
	// A new scale keeps the canvas's size, so that has to change first. Fyne
	// reads the variable again whenever the theme is set.
	for _, d := range p.windows {
		if canvas, resizable := d.window.Canvas().(interface{ Resize(fyne.Size) }); resizable {
			canvas.Resize(d.extent.resize(d.window.Canvas().Size(), from, to))
		}
	}
	p.toolkit.Settings().SetTheme(p.toolkit.Settings().Theme())
}

// hasRoom reports whether the window's content would fit it at another factor.
func (d *desktop) hasRoom(from, to float32) bool {
	size, least := d.window.Canvas().Size(), d.window.Content().MinSize()
	return least.Width*to <= size.Width*from+rounding && least.Height*to <= size.Height*from+rounding
}
