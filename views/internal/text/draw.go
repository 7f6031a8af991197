package text

import (
	"hash/maphash"
	"image"
	"image/color"
	"image/draw"
	"math"
)

// How far ink may reach from the baseline and past a grapheme's ends, and where
// decorations lie, in ems.
const (
	inkAbove, inkBelow, inkBeside = 1.25, 0.55, 0.35
	chipAbove, chipBelow          = 1.04, 0.36
	chipRadius                    = 0.32
	underlineAt, strikeAt         = 0.15, -0.32
)

var keySeed = maphash.MakeSeed()

// Key is equal for lines of one engine that draw the same pixels, whichever
// paragraph they belong to.
func (l *Line) Key() uint64 {
	if l.key != 0 {
		return l.key
	}
	key := uint64(math.Float32bits(l.size))
	mix := func(v uint64) {
		key = (key ^ v) * 0x9E3779B97F4A7C15
		key ^= key >> 29
	}
	pair := func(a, b float32) uint64 { return uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)) }
	var style *Style
	for i := range l.cells {
		c := &l.cells[i]
		if style == nil || c.style != style && *c.style != *style {
			style = c.style
			mix(maphash.Comparable(keySeed, *style))
		}
		mix(pair(c.x, c.width))
		for _, g := range c.glyphs {
			mix(c.face.id<<32 | uint64(g.id))
			mix(pair(g.x+c.inset, g.y))
		}
	}
	l.key = key | 1
	return l.key
}

// Ink bounds what Draw paints, in pixels from its origin.
func (l *Line) Ink(scale float32) image.Rectangle {
	if len(l.cells) == 0 {
		return image.Rectangle{}
	}
	em := l.size * scale
	return image.Rect(
		round(l.Left*scale-inkBeside*em), -round(inkAbove*em),
		round((l.Left+l.Width)*scale+inkBeside*em), round(inkBelow*em),
	)
}

// Draw paints the part of a line that falls within dst, at scale pixels a unit.
// The origin of dst is where the baseline meets the paragraph's left edge.
func (e *Engine) Draw(dst *image.RGBA, l *Line, scale float32) {
	l.stretches(func(a, b *Style) bool { return a.Chip == b.Chip }, func(s *Style, left, right float32) {
		if em := s.Size * scale; s.Chip.A > 0 {
			box := image.Rect(round(left*scale), -round(chipAbove*em), round(right*scale), round(chipBelow*em))
			fillRounded(dst, box, chipRadius*em, s.Chip)
		}
	})
	reach := 4 * l.size // a ligature is wider than its cell
	left, right := float32(dst.Rect.Min.X)/scale-reach, float32(dst.Rect.Max.X)/scale+reach
	for i := range l.cells {
		if c := &l.cells[i]; !c.space && c.x+c.width > left && c.x < right {
			e.drawCell(dst, c, scale)
		}
	}
	l.stretches(func(a, b *Style) bool { return *a == *b }, func(s *Style, left, right float32) {
		rule := func(at float32) {
			top := round(at * s.Size * scale)
			fillRounded(dst, image.Rect(round(left*scale), top, round(right*scale), top+max(1, round(s.Size*scale/16))), 0, s.Color)
		}
		if s.Underline {
			rule(underlineAt)
		}
		if s.Strike {
			rule(strikeAt)
		}
	})
}

// stretches visits each run of cells whose styles are alike.
func (l *Line) stretches(alike func(a, b *Style) bool, visit func(s *Style, left, right float32)) {
	for rest := l.cells; len(rest) > 0; {
		style, n := rest[0].style, 1
		for n < len(rest) && (rest[n].style == style || alike(rest[n].style, style)) {
			n++
		}
		if left, right := max(rest[0].x, l.Left), min(rest[n-1].x+rest[n-1].width, l.Left+l.Width); left < right {
			visit(style, left, right)
		}
		rest = rest[n:]
	}
}

func (e *Engine) drawCell(dst *image.RGBA, c *cell, scale float32) {
	em := c.style.Size * scale
	for _, g := range c.glyphs {
		x := round(((c.x+c.inset)*scale + g.x*em) * phases)
		phase := x & (phases - 1)
		at := image.Pt((x-phase)/phases, -round(g.y*em))
		if c.face.xHeight == 0 && c.width >= 0.9*c.style.Size {
			// Ideographs and emoji are many, and too wide for the phase to show.
			at.X, phase = at.X+phase/(phases/2), 0
		}
		switch s := e.sprite(spriteKey{c.face, g.id, em, int32(phase)}); {
		case s.mask != nil:
			stamp(dst, s.mask, at, c.style.Color)
		case s.picture != nil:
			draw.Draw(dst, s.picture.Rect.Add(at), s.picture, s.picture.Rect.Min, draw.Over)
		}
	}
}

// weights turn coverage into opacity, from the darkest text to the lightest.
// Blending isn't done in linear light, which starves light text of weight.
var weights = func() (tables [4][256]uint8) {
	for i, gamma := range [...]float64{1.08, 1.15, 1.25, 1.3} {
		for coverage := range 256 {
			tables[i][coverage] = uint8(255*math.Pow(float64(coverage)/255, 1/gamma) + 0.5)
		}
	}
	return tables
}()

func stamp(dst *image.RGBA, mask *image.Alpha, at image.Point, c color.NRGBA) {
	area := mask.Rect.Add(at).Intersect(dst.Rect)
	weight := &weights[(2*int(c.R)+5*int(c.G)+int(c.B))/8/64]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for x, coverage := range mask.Pix[mask.PixOffset(area.Min.X-at.X, y-at.Y):][:area.Dx()] {
			if coverage != 0 {
				blend(row[4*x:], c, weight[coverage])
			}
		}
	}
}

func fillRounded(dst *image.RGBA, box image.Rectangle, radius float32, c color.NRGBA) {
	area := box.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dy := radius - float32(min(y-box.Min.Y, box.Max.Y-1-y)) - 0.5
		for x := area.Min.X; x < area.Max.X; x++ {
			coverage := float32(1)
			if dx := radius - float32(min(x-box.Min.X, box.Max.X-1-x)) - 0.5; dx > 0 && dy > 0 {
				coverage = min(max(radius+0.5-float32(math.Hypot(float64(dx), float64(dy))), 0), 1)
			}
			blend(dst.Pix[dst.PixOffset(x, y):], c, uint8(255*coverage))
		}
	}
}

// blend lays c over a premultiplied pixel.
func blend(pixel []uint8, c color.NRGBA, opacity uint8) {
	a := uint32(opacity) * uint32(c.A) / 255
	pixel = pixel[:4]
	pixel[0] = uint8((uint32(c.R)*a + uint32(pixel[0])*(255-a)) / 255)
	pixel[1] = uint8((uint32(c.G)*a + uint32(pixel[1])*(255-a)) / 255)
	pixel[2] = uint8((uint32(c.B)*a + uint32(pixel[2])*(255-a)) / 255)
	pixel[3] = uint8((255*a + uint32(pixel[3])*(255-a)) / 255)
}
