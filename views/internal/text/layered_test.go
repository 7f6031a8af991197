package text

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

func TestLayeredGlyphsArePainted(t *testing.T) {
	const one = 1 << 14
	e := NewEngine("en")
	f := *e.baseFace(variant{mono: true})
	coloured := *f.Font
	coloured.CPAL = font.CPAL{{{Red: 0xff, Alpha: 0xff}, {Blue: 0xff, Alpha: 0xff}}}
	f.Face = font.NewFace(&coloured)
	glyph := func(r rune) uint16 { id, _ := f.NominalGlyph(r); return uint16(id) }

	// At 100 pixels an em, the block is 60 wide.
	block, leftHalf := glyph('█'), glyph('▌')
	red, blue := tables.PaintSolid{Alpha: one}, tables.PaintSolid{PaletteIndex: 1, Alpha: one}
	stops := tables.ColorLine{ColorStops: []tables.ColorStop{{StopOffset: one / 3, Alpha: one}, {StopOffset: one / 2, PaletteIndex: 1, Alpha: one}}}
	in := func(id uint16, p tables.PaintTable) tables.PaintTable {
		return tables.PaintGlyph{GlyphID: id, Paint: p}
	}
	name := map[color.RGBA]string{{R: 0xff, A: 0xff}: "red", {B: 0xff, A: 0xff}: "blue", {}: "clear"}

	for title, c := range map[string]struct {
		paint tables.PaintTable
		want  string // on the left and on the right
	}{
		"layers":    {tables.PaintColrLayersResolved{{GlyphID: block, PaletteIndex: 1}, {GlyphID: leftHalf}}, "red blue"},
		"linear":    {in(block, tables.PaintLinearGradient{ColorLine: stops, X1: 1233, Y2: 100}), "red blue"},
		"radial":    {in(block, tables.PaintRadialGradient{ColorLine: stops, X0: 1233, X1: 1233, Y0: 600, Y1: 600, Radius1: 1233}), "blue red"},
		"moved":     {tables.PaintTranslate{Dx: 616, Paint: in(leftHalf, red)}, "clear red"},
		"turned":    {tables.PaintRotateAroundCenter{Angle: one, CenterX: 616, CenterY: 600, Paint: in(leftHalf, red)}, "clear red"},
		"shrunk":    {tables.PaintScale{ScaleX: one / 2, ScaleY: one, Paint: in(block, blue)}, "blue clear"},
		"source in": {tables.PaintComposite{CompositeMode: tables.CompositeSrcIn, SourcePaint: in(block, blue), BackdropPaint: in(leftHalf, red)}, "blue clear"},
		"dest over": {tables.PaintComposite{CompositeMode: tables.CompositeDestOver, SourcePaint: in(block, blue), BackdropPaint: in(leftHalf, red)}, "red blue"},
	} {
		picture := e.layeredSprite(spriteKey{face: &f, id: font.GID(block), size: 100}, font.GlyphColor{Paint: c.paint}).picture
		left, right := image.Pt(10, -30), image.Pt(50, -30)
		if got := name[picture.RGBAAt(left.X, left.Y)] + " " + name[picture.RGBAAt(right.X, right.Y)]; got != c.want {
			t.Errorf("%s: got %q, want %q", title, got, c.want)
		}
	}
}
