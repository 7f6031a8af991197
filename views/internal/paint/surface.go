package paint

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"orca/views/internal/text"
)

// tileWidth bounds one raster, in pixels, so that a very wide line costs only
// its part in view.
const tileWidth = 1024

// Surface is what a widget draws on, from its own top left corner. Later calls
// draw over earlier ones, and edges land on device pixels.
type Surface struct {
	engine *text.Engine
	canvas fyne.Canvas // nil before the first frame
	scale  float32

	root, layer *layer
	layers      pool[*layer]
	rectangles  pool[*canvas.Rectangle]
	tiles       tiles
	group       *[]member        // while one is being drawn
	nudge       canvas.Rectangle // refreshed to ask for a frame, as it has no texture to lose
}

// pool hands out the same objects in the same order on every drawing.
type pool[T any] struct {
	all  []T
	used int
}

func (p *pool[T]) take(create func() T) T {
	if p.used == len(p.all) {
		p.all = append(p.all, create())
	}
	p.used++
	return p.all[p.used-1]
}

func newSurface(engine *text.Engine) *Surface {
	return &Surface{engine: engine, scale: 1, root: newLayer()}
}

func (s *Surface) begin(c fyne.Canvas, size fyne.Size) {
	if c != nil {
		s.canvas, s.scale = c, scaleOf(c)
	}
	s.layer, s.root.box = s.root, text.Box{Width: size.Width, Height: size.Height}
	s.layers.used, s.rectangles.used = 0, 0
}

func (s *Surface) end() {
	s.tiles.retire()
	for _, unused := range s.layers.all[s.layers.used:] {
		unused.commit()
	}
	s.root.commit()
}

func (s *Surface) askForFrame() { s.refresh(&s.nudge) }

// refresh asks for a frame, and frees the object's texture.
func (s *Surface) refresh(o fyne.CanvasObject) {
	if s.canvas != nil {
		s.canvas.Refresh(o)
	}
}

// Visible returns the region that drawing can show in.
func (s *Surface) Visible() text.Box { return s.layer.box }

// Text draws the lines of a paragraph that are in view.
func (s *Surface) Text(p *text.Paragraph, x, y float32) {
	if p == nil {
		return
	}
	first := max(0, p.LineAt(s.layer.box.Y-y)-1) // ink can reach past its line
	for _, line := range p.Lines[first:] {
		if y+line.Top-line.Height > s.layer.box.Y+s.layer.box.Height {
			break
		}
		origin := image.Pt(s.pixel(x), s.pixel(y)+s.pixel(line.Baseline))
		ink := line.Ink(s.scale)
		for left := ink.Min.X; left < ink.Max.X; left += tileWidth {
			part := image.Rect(left, ink.Min.Y, min(left+tileWidth, ink.Max.X), ink.Max.Y)
			s.mark(content{line: line.Key(), part: part, scale: s.scale}, line, origin)
		}
	}
}

// Icon draws an icon in the middle of a box.
func (s *Surface) Icon(icon Icon, c color.NRGBA, b text.Box) {
	side := min(b.Width, b.Height)
	if icon == "" || s.pixel(side) < 1 {
		return
	}
	origin := image.Pt(s.pixel(b.X+(b.Width-side)/2), s.pixel(b.Y+(b.Height-side)/2))
	s.mark(content{icon: icon, color: c, part: image.Rect(0, 0, s.pixel(side), s.pixel(side)), scale: s.scale}, nil, origin)
}

// tile shows some content with its origin at a pixel. It returns the tile if that has yet to be composed.
func (s *Surface) tile(c content, origin image.Point) *tile {
	area := c.part.Add(origin)
	if !area.Overlaps(s.pixels(s.layer.box)) {
		return nil
	}
	t, fresh := s.tiles.take(c, s.engine)
	s.placePixels(t.raster, area.Min)
	if !fresh {
		return nil
	}
	t.raster.Resize(s.size(area))
	s.refresh(t.raster)
	return t
}

// Clip confines what draw draws to a box. Coordinates stay the surface's.
func (s *Surface) Clip(b text.Box, draw func()) {
	outer, inner := s.layer, s.layers.take(newLayer)
	inner.box = s.snap(intersect(b, outer.box))
	s.Object(inner, inner.box)
	s.layer = inner
	draw()
	s.layer = outer
	inner.commit()
}

// Object places a child widget. One that is out of view stays a child, so that
// it keeps the focus.
func (s *Surface) Object(o fyne.CanvasObject, b text.Box) {
	o.Resize(fyne.NewSize(b.Width, b.Height))
	b = s.snap(b)
	s.place(o, b.X, b.Y)
}

func (s *Surface) place(o fyne.CanvasObject, x, y float32) {
	o.Move(fyne.NewPos(x-s.layer.box.X, y-s.layer.box.Y))
	s.layer.next = append(s.layer.next, o)
}

// placePixels stays a hair short of the pixel. At a fractional scale the owner
// can lie halfway between pixels, where Fyne would round edges apart.
func (s *Surface) placePixels(o fyne.CanvasObject, at image.Point) {
	var hair float32
	if s.scale != float32(int(s.scale)) {
		hair = 1.0 / 32
	}
	s.place(o, (float32(at.X)-hair)/s.scale, (float32(at.Y)-hair)/s.scale)
}

func (s *Surface) size(r image.Rectangle) fyne.Size {
	return fyne.NewSize(float32(r.Dx())/s.scale, float32(r.Dy())/s.scale)
}

func (s *Surface) pixel(v float32) int { return int(math.Floor(float64(v*s.scale) + 0.5)) }

func (s *Surface) pixels(b text.Box) image.Rectangle {
	return image.Rect(s.pixel(b.X), s.pixel(b.Y), s.pixel(b.X+b.Width), s.pixel(b.Y+b.Height))
}

// snap moves each edge to the nearest pixel, so that boxes that touch still do.
func (s *Surface) snap(b text.Box) text.Box {
	r := s.pixels(b)
	return text.Box{X: float32(r.Min.X) / s.scale, Y: float32(r.Min.Y) / s.scale, Width: float32(r.Dx()) / s.scale, Height: float32(r.Dy()) / s.scale}
}

func intersect(a, b text.Box) text.Box {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return text.Box{X: x, Y: y, Width: max(0, min(a.X+a.Width, b.X+b.Width)-x), Height: max(0, min(a.Y+a.Height, b.Y+b.Height)-y)}
}
