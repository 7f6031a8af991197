package text

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/srwiley/rasterx"
)

// maxPaints bounds the work for one glyph, whose paints could form a cycle.
const maxPaints = 4096

// layerPainter draws a glyph of a COLR table, the format of the emoji of
// Windows and of newer Linux systems. It leaves out what emoji can do without:
// variable paints, sweeps and blend modes.
type layerPainter struct {
	engine *Engine
	face   *face
	left   int
}

func (e *Engine) layeredSprite(key spriteKey, data font.GlyphColor) *sprite {
	unit := key.size / key.face.em
	width := round(key.face.HorizontalAdvance(key.id)*unit + inkBeside*key.size)
	picture := image.NewRGBA(image.Rect(-round(inkBeside*key.size), -round(inkAbove*key.size), width, round(inkBelow*key.size)))
	p := layerPainter{engine: e, face: key.face, left: maxPaints}
	p.paint(picture, data.Paint, rasterx.Identity.Scale(float64(unit), -float64(unit)))
	return &sprite{picture: picture}
}

// paint draws over dst. The matrix takes the font's units to pixels.
func (p *layerPainter) paint(dst *image.RGBA, paint tables.PaintTable, m rasterx.Matrix2D) {
	if p.left--; p.left < 0 {
		return
	}
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range paint {
			p.outline(dst, layer.GlyphID, tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: 1 << 14}, m)
		}
	case tables.PaintColrLayers:
		layers, _ := p.face.COLR.LayerList.Resolve(paint) // none, if the font is damaged
		for _, layer := range layers {
			p.paint(dst, layer, m)
		}
	case tables.PaintColrGlyph:
		other, _ := p.face.COLR.Search(paint.GlyphID)
		p.paint(dst, other, m)
	case tables.PaintGlyph:
		p.outline(dst, paint.GlyphID, paint.Paint, m)
	case tables.PaintSolid:
		draw.Draw(dst, dst.Rect, image.NewUniform(p.color(paint.PaletteIndex, paint.Alpha)), image.Point{}, draw.Over)
	case tables.PaintLinearGradient:
		p.gradient(dst, paint.ColorLine, m, linear(paint))
	case tables.PaintRadialGradient:
		p.gradient(dst, paint.ColorLine, m, radial(paint))
	case tables.PaintComposite:
		p.composite(dst, paint, m)
	default:
		if inner, by := transformOf(paint); inner != nil {
			p.paint(dst, inner, m.Mult(by))
		}
	}
}

// outline fills a glyph's shape with a paint.
func (p *layerPainter) outline(dst *image.RGBA, id tables.GlyphID, fill tables.PaintTable, m rasterx.Matrix2D) {
	outline, _ := p.face.GlyphDataOutline(font.GID(id))
	mask := p.engine.fill(transformed(outline.Segments, func(point font.SegmentPoint) font.SegmentPoint {
		x, y := m.Transform(float64(point.X), float64(point.Y))
		return font.SegmentPoint{X: float32(x), Y: float32(y)}
	}))
	if mask == nil {
		return
	}
	layer := image.NewRGBA(mask.Rect.Intersect(dst.Rect))
	p.paint(layer, fill, m)
	draw.DrawMask(dst, layer.Rect, layer, layer.Rect.Min, mask, layer.Rect.Min, draw.Over)
}

func (p *layerPainter) composite(dst *image.RGBA, paint tables.PaintComposite, m rasterx.Matrix2D) {
	source, backdrop := paint.SourcePaint, paint.BackdropPaint
	switch paint.CompositeMode {
	case tables.CompositeDestIn:
		source, backdrop = backdrop, source
		fallthrough
	case tables.CompositeSrcIn:
		layer, mask := image.NewRGBA(dst.Rect), image.NewRGBA(dst.Rect)
		p.paint(layer, source, m)
		p.paint(mask, backdrop, m)
		draw.DrawMask(dst, dst.Rect, layer, dst.Rect.Min, mask, dst.Rect.Min, draw.Over)
	case tables.CompositeDestOver:
		source, backdrop = backdrop, source
		fallthrough
	case tables.CompositeSrcOver:
		p.paint(dst, backdrop, m)
		p.paint(dst, source, m)
	default:
		p.paint(dst, backdrop, m)
	}
}

func (p *layerPainter) color(index uint16, alpha tables.Fixed214) color.NRGBA {
	c := tables.ColorRecord{Red: 0x80, Green: 0x80, Blue: 0x80, Alpha: 0xff} // stands in for the text's colour
	if len(p.face.CPAL) > 0 && int(index) < len(p.face.CPAL[0]) {
		c = p.face.CPAL[0][index]
	}
	return color.NRGBA{R: c.Red, G: c.Green, B: c.Blue, A: uint8(float64(c.Alpha) * min(max(fraction(alpha), 0), 1))}
}

// gradient colours each pixel by its position along a line of stops.
func (p *layerPainter) gradient(dst *image.RGBA, line tables.ColorLine, m rasterx.Matrix2D, position func(x, y float64) float64) {
	if len(line.ColorStops) == 0 {
		return
	}
	inverse := m.Invert()
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			if t := position(inverse.Transform(float64(x)+0.5, float64(y)+0.5)); !math.IsNaN(t) {
				blend(dst.Pix[dst.PixOffset(x, y):], p.colorAt(line.ColorStops, t), 0xff)
			}
		}
	}
}

// colorAt continues the first and last colours past the ends of the line.
func (p *layerPainter) colorAt(stops []tables.ColorStop, t float64) color.NRGBA {
	for len(stops) > 1 && t >= fraction(stops[1].StopOffset) {
		stops = stops[1:]
	}
	from, start := p.color(stops[0].PaletteIndex, stops[0].Alpha), fraction(stops[0].StopOffset)
	if len(stops) == 1 || t <= start {
		return from
	}
	to, share := p.color(stops[1].PaletteIndex, stops[1].Alpha), (t-start)/(fraction(stops[1].StopOffset)-start)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}

// linear runs from point 0 to point 1, in bands parallel to the line to point 2.
func linear(g tables.PaintLinearGradient) func(x, y float64) float64 {
	x0, y0 := float64(g.X0), float64(g.Y0)
	across := func(x, y float64) float64 { return (x-x0)*(float64(g.Y2)-y0) - (y-y0)*(float64(g.X2)-x0) }
	return func(x, y float64) float64 { return across(x, y) / across(float64(g.X1), float64(g.Y1)) }
}

// radial finds the last circle through a point, of those that grow from circle 0 to circle 1.
func radial(g tables.PaintRadialGradient) func(x, y float64) float64 {
	x0, y0, r0 := float64(g.X0), float64(g.Y0), float64(g.Radius0)
	dx, dy, dr := float64(g.X1)-x0, float64(g.Y1)-y0, float64(g.Radius1)-r0
	a := dx*dx + dy*dy - dr*dr
	return func(x, y float64) float64 {
		x, y = x-x0, y-y0
		b, c := x*dx+y*dy+r0*dr, x*x+y*y-r0*r0
		if a == 0 {
			return c / (2 * b)
		}
		root := math.Sqrt(b*b - a*c)
		return max((b+root)/a, (b-root)/a)
	}
}

// transformOf returns the paint that a transforming paint holds, or nil.
func transformOf(paint tables.PaintTable) (tables.PaintTable, rasterx.Matrix2D) {
	m := rasterx.Identity
	around := func(x, y int16, by rasterx.Matrix2D) rasterx.Matrix2D {
		return m.Translate(float64(x), float64(y)).Mult(by).Translate(-float64(x), -float64(y))
	}
	switch p := paint.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return p.Paint, rasterx.Matrix2D{A: float64(t.Xx), B: float64(t.Yx), C: float64(t.Xy), D: float64(t.Yy), E: float64(t.Dx), F: float64(t.Dy)}
	case tables.PaintTranslate:
		return p.Paint, m.Translate(float64(p.Dx), float64(p.Dy))
	case tables.PaintScale:
		return p.Paint, m.Scale(fraction(p.ScaleX), fraction(p.ScaleY))
	case tables.PaintScaleAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, m.Scale(fraction(p.ScaleX), fraction(p.ScaleY)))
	case tables.PaintScaleUniform:
		return p.Paint, m.Scale(fraction(p.Scale), fraction(p.Scale))
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, m.Scale(fraction(p.Scale), fraction(p.Scale)))
	case tables.PaintRotate:
		return p.Paint, m.Rotate(math.Pi * fraction(p.Angle))
	case tables.PaintRotateAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, m.Rotate(math.Pi*fraction(p.Angle)))
	default:
		return nil, m
	}
}

func fraction(v tables.Fixed214) float64 { return float64(v) / (1 << 14) }
