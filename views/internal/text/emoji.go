package text

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"

	"github.com/fyne-io/oksvg"
	"github.com/go-text/typesetting/font"
	"github.com/srwiley/rasterx"
	"golang.org/x/image/draw"
)

const (
	asText  = '\uFE0E'
	asEmoji = '\uFE0F'
	keycap  = '\u20E3'

	// olderEmoji are the characters below U+1F000 that are pictures by default.
	olderEmoji = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕"
)

func isEmoji(grapheme []rune) bool {
	first := grapheme[0]
	switch {
	case slices.Contains(grapheme, asText):
		return false
	case slices.ContainsFunc(grapheme, func(r rune) bool { return r == asEmoji || r == keycap || 0x1F000 <= r && r <= 0x1FAFF }):
		return true
	default:
		return '⌚' <= first && first <= '⭕' && strings.ContainsRune(olderEmoji, first)
	}
}

// emojiFace prefers the system's colour font to Fyne's, which is old.
func (e *Engine) emojiFace(r rune) *face {
	fonts := e.system()
	for i := range fonts {
		if !strings.Contains(fonts[i].Family, "emoji") || !fonts[i].Runes.Contains(r) {
			continue
		}
		if f := e.face(fonts[i].file, variant{}); f.has(r) && f.inColor(r) {
			return f
		}
	}
	return e.firstWith(choice{r: r}, spareEmoji)
}

// inColor reports whether the font has a picture for r that we can draw.
func (f *face) inColor(r rune) bool {
	id, _ := f.NominalGlyph(r)
	switch data := f.GlyphData(id).(type) {
	case font.GlyphBitmap:
		return data.Format == font.PNG
	case font.GlyphColor:
		return true
	default:
		return false
	}
}

// bitmapSprite scales a glyph's PNG to unit pixels per font unit.
func bitmapSprite(f *face, id font.GID, data font.GlyphBitmap, unit float32) *sprite {
	source, err := png.Decode(bytes.NewReader(data.Data))
	extents, ok := f.GlyphExtents(id)
	if err != nil || !ok {
		return &sprite{}
	}
	corner := image.Pt(round(extents.XBearing*unit), round(-extents.YBearing*unit))
	picture := image.NewRGBA(image.Rect(0, 0, round(extents.Width*unit), round(-extents.Height*unit)).Add(corner))
	draw.CatmullRom.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
	return &sprite{picture: picture}
}

// svgSprite draws a glyph of Fyne's emoji font, whose documents each hold one
// square picture, with the baseline at the view box's Y.
func svgSprite(data font.GlyphSVG, size float32) *sprite {
	icon, err := oksvg.ReadIconStream(bytes.NewReader(data.Source))
	if err != nil || icon.ViewBox.W <= 0 {
		return nil
	}
	side := round(size)
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	unit := float64(side) / icon.ViewBox.W
	icon.Transform = rasterx.Identity.Scale(unit, unit)
	icon.Draw(rasterx.NewDasher(side, side, rasterx.NewScannerGV(side, side, picture, picture.Rect)), 1)
	picture.Rect = picture.Rect.Sub(image.Pt(0, round(float32(icon.ViewBox.Y*unit))))
	return &sprite{picture: picture}
}

func round(v float32) int { return int(math.Floor(float64(v) + 0.5)) }
