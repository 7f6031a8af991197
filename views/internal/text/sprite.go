package text

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

const (
	// phases is how many positions within a pixel a glyph can take.
	phases = 4
	// slope is the lean of an imitated italic.
	slope = 0.2
	// boldSpread is how much an imitated bold thickens stems, in ems.
	boldSpread = 0.045
)

// sprite is a glyph in pixels, placed from its origin: a mask to fill with
// the text's colour, a picture, or neither.
type sprite struct {
	mask    *image.Alpha
	picture *image.RGBA
}

type spriteKey struct {
	face  *face
	id    font.GID
	size  float32 // pixels per em
	phase int32
}

func (e *Engine) sprite(key spriteKey) *sprite {
	s, ok := e.sprites.get(key)
	if !ok {
		s = e.render(key)
		cost := entryCost
		if s.mask != nil {
			cost += len(s.mask.Pix)
		}
		if s.picture != nil {
			cost += len(s.picture.Pix)
		}
		e.sprites.put(key, s, cost)
	}
	return s
}

func (e *Engine) render(key spriteKey) *sprite {
	f := key.face
	switch data := f.GlyphData(key.id).(type) {
	case font.GlyphColor:
		return e.layeredSprite(key, data)
	case font.GlyphBitmap:
		if data.Format == font.PNG {
			return bitmapSprite(f, key.id, data, key.size/f.em)
		}
	case font.GlyphSVG:
		if f.file == spareEmoji {
			if s := svgSprite(data, key.size); s != nil {
				return s
			}
		}
	case font.GlyphOutline:
		return e.outlineSprite(key, data)
	}
	if f.outlines != nil {
		return e.outlineSprite(key, f.outlines.read(key.id))
	}
	outline, _ := f.GlyphDataOutline(key.id)
	return e.outlineSprite(key, outline)
}

func (e *Engine) outlineSprite(key spriteKey, outline font.GlyphOutline) *sprite {
	f := key.face
	unit := key.size / f.em
	place := func(p font.SegmentPoint) font.SegmentPoint {
		x, y := p.X*unit+float32(key.phase)/phases, f.fitHeight(p.Y, unit)
		if f.slant {
			x += y * slope
		}
		return font.SegmentPoint{X: x, Y: -y}
	}
	path := transformed(outline.Segments, place)
	if f.embolden {
		shift := func(p font.SegmentPoint) font.SegmentPoint {
			return font.SegmentPoint{X: p.X + boldSpread*key.size, Y: p.Y}
		}
		path = append(path, transformed(path, shift)...)
	}
	return &sprite{mask: e.fill(path)}
}

// fitHeight scales a height to pixels so that the tops of small letters and of
// capitals fall on a pixel's edge, which is most of what makes small text sharp.
func (f *face) fitHeight(y, unit float32) float32 {
	if f.xHeight == 0 || y <= 0 {
		return y * unit
	}
	small := float32(round(f.xHeight*unit + 0.1))
	capital := max(small+1, float32(round(f.capHeight*unit)))
	switch {
	case y <= f.xHeight:
		return y / f.xHeight * small
	case y <= f.capHeight:
		return small + (y-f.xHeight)/(f.capHeight-f.xHeight)*(capital-small)
	default:
		return capital + (y-f.capHeight)*unit
	}
}

func transformed(path []font.Segment, move func(font.SegmentPoint) font.SegmentPoint) []font.Segment {
	moved := make([]font.Segment, len(path))
	for i := range path {
		moved[i].Op = path[i].Op
		for j, p := range path[i].ArgsSlice() {
			moved[i].Args[j] = move(p)
		}
	}
	return moved
}

// fill returns the coverage of a path in pixels, or nil if it covers nothing.
func (e *Engine) fill(path []font.Segment) *image.Alpha {
	bounds := pathBounds(path)
	if bounds.Empty() {
		return nil
	}
	r := &e.rasterizer
	r.Reset(bounds.Dx(), bounds.Dy())
	x, y := float32(bounds.Min.X), float32(bounds.Min.Y)
	for _, segment := range path {
		switch p := segment.Args; segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X-x, p[0].Y-y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X-x, p[0].Y-y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X-x, p[0].Y-y, p[1].X-x, p[1].Y-y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X-x, p[0].Y-y, p[1].X-x, p[1].Y-y, p[2].X-x, p[2].Y-y)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(image.Rectangle{Max: bounds.Size()})
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	return mask
}

func pathBounds(path []font.Segment) image.Rectangle {
	var bounds image.Rectangle
	for i := range path {
		for _, p := range path[i].ArgsSlice() {
			x, y := int(math.Floor(float64(p.X))), int(math.Floor(float64(p.Y)))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}
