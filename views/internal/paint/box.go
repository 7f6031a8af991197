package paint

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2/canvas"

	"orca/views/internal/text"
)

// Fyne's rounded rectangle smears its edges over two pixels, and its shader is
// slow without a GPU. So the rounded ends of a box are rasters, and what lies
// between them is plain rectangles.

// shortMiddle is the most, in pixels, between the ends of a box that is one raster.
const shortMiddle = 24

// rounded is a box in pixels, with its corner at the origin.
type rounded struct {
	size   image.Point
	radius int
	stroke int // 0 fills it
}

// Rect fills a box.
func (s *Surface) Rect(b text.Box, fill color.Color, radius float32) { s.box(b, fill, radius, 0) }

// Frame draws a line, one unit wide, inside the edge of a box.
func (s *Surface) Frame(b text.Box, stroke color.Color, radius float32) {
	s.box(b, stroke, radius, max(1, int(s.scale+0.25)))
}

func (s *Surface) box(b text.Box, ink color.Color, radius float32, stroke int) {
	if ink == nil || b.Width <= 0 || b.Height <= 0 {
		return
	}
	c, _ := color.NRGBAModel.Convert(ink).(color.NRGBA)
	radius = min(radius, b.Width/2, b.Height/2)
	// Only the part near the view matters, however large the box is.
	margin, view := 2*radius+2, s.layer.box
	b = intersect(b, text.Box{X: view.X - margin, Y: view.Y - margin, Width: view.Width + 2*margin, Height: view.Height + 2*margin})
	if c.A == 0 || b.Width == 0 || b.Height == 0 {
		return
	}
	area := s.pixels(b)
	size := image.Pt(max(1, area.Dx()), max(1, area.Dy()))
	area.Max = area.Min.Add(size)
	shape := rounded{size, min(s.pixel(radius), size.X/2, size.Y/2), stroke}
	end := max(shape.radius, stroke)
	if end > 0 && size.Y <= 2*end+shortMiddle {
		s.tile(content{box: shape, color: c, part: image.Rectangle{Max: size}, scale: s.scale}, area.Min)
		return
	}
	middle := image.Rect(area.Min.X, area.Min.Y+end, area.Max.X, area.Max.Y-end)
	shape.size.Y = 2 * end // so that a box that grows keeps its ends
	s.tile(content{box: shape, color: c, part: image.Rect(0, 0, size.X, end), scale: s.scale}, area.Min)
	s.tile(content{box: shape, color: c, part: image.Rect(0, end, size.X, 2*end), scale: s.scale}, image.Pt(area.Min.X, middle.Max.Y-end))
	if stroke == 0 {
		s.rectangle(middle, c)
		return
	}
	s.rectangle(image.Rect(middle.Min.X, middle.Min.Y, middle.Min.X+stroke, middle.Max.Y), c)
	s.rectangle(image.Rect(middle.Max.X-stroke, middle.Min.Y, middle.Max.X, middle.Max.Y), c)
}

func (s *Surface) rectangle(area image.Rectangle, c color.NRGBA) {
	if area = area.Intersect(s.pixels(s.layer.box)); area.Empty() {
		return
	}
	r := s.rectangles.take(func() *canvas.Rectangle { return &canvas.Rectangle{} })
	r.FillColor = c
	r.Resize(s.size(area))
	s.placePixels(r, area.Min)
}

func (r rounded) draw(dst *image.RGBA, c color.NRGBA) {
	area := dst.Rect.Intersect(image.Rectangle{Max: r.size})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			depth := r.depth(min(x, r.size.X-1-x), min(y, r.size.Y-1-y))
			coverage := min(max(depth, 0), 1)
			if r.stroke > 0 {
				coverage -= min(max(depth-float32(r.stroke), 0), 1)
			}
			a := uint32(coverage*float32(c.A) + 0.5)
			dst.SetRGBA(x, y, color.RGBA{R: uint8(uint32(c.R) * a / 255), G: uint8(uint32(c.G) * a / 255), B: uint8(uint32(c.B) * a / 255), A: uint8(a)})
		}
	}
}

// depth is how far inside the edge the far side of a pixel lies, for a pixel
// counted from the nearest corner.
func (r rounded) depth(x, y int) float32 {
	if x >= r.radius || y >= r.radius {
		return float32(min(x, y) + 1)
	}
	return float32(r.radius) + 0.5 - float32(math.Hypot(float64(r.radius-x)-0.5, float64(r.radius-y)-0.5))
}
