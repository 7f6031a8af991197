package text

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

const (
	// Words are shaped once, at shapingSize, and scaled to any size.
	shapingSize = 1000
	// maxWord bounds a cached word, in graphemes.
	maxWord = 48
	// maxMarks bounds the characters drawn for one grapheme.
	maxMarks = 16
)

// glyph is placed in ems from the left end of its grapheme's baseline.
type glyph struct {
	id   font.GID
	x, y float32
}

// word is a few graphemes in one font and direction, shaped together.
type word struct{ graphemes []shaped }

type shaped struct {
	glyphs  []glyph
	advance float32 // ems
	joined  bool    // part of a ligature with the grapheme before
}

type wordKey struct {
	text     string
	face     *face
	language string
	rtl      bool
}

// Ligatures in the base fonts would only blur where one letter ends.
var noLigatures = []shaping.FontFeature{{Tag: opentype.MustNewTag("liga")}}

// shapeCells gives glyphs and widths to the cells of one hard line.
func (e *Engine) shapeCells(text string, cells []cell, reader string) {
	for len(cells) > 0 {
		n := wordLength(cells)
		if first := &cells[0]; first.face != nil {
			key := wordKey{text[first.start:cells[n-1].end], first.face, reader, first.rtl()}
			for i, g := range e.word(key, cells[:n]).graphemes {
				c := &cells[i]
				c.glyphs, c.width, c.joined = g.glyphs, g.advance*c.style.Size, g.joined
			}
		}
		cells = cells[n:]
	}
}

func wordLength(cells []cell) int {
	first := &cells[0]
	n := 1
	for ; n < min(len(cells), maxWord); n++ {
		c := &cells[n]
		if c.breakBefore || c.face != first.face || c.level != first.level || c.space != first.space || c.style.Size != first.style.Size {
			break
		}
	}
	return n
}

func (e *Engine) word(key wordKey, cells []cell) *word {
	w, ok := e.words.get(key)
	if !ok {
		key.text = strings.Clone(key.text) // or the cache would keep the whole message alive
		w = e.shape(key, cells)
		e.words.put(key, w, 13*len(key.text)+32*len(cells))
	}
	return w
}

func (e *Engine) shape(key wordKey, cells []cell) *word {
	var runes []rune
	var owners []int // the grapheme of each rune
	for i, c := range cells {
		from := len(runes)
		for _, r := range key.text[c.start-cells[0].start : c.end-cells[0].start] {
			if len(runes)-from < maxMarks {
				runes, owners = append(runes, pictured(r)), append(owners, i)
			}
		}
	}
	input := shaping.Input{
		Text: runes, RunEnd: len(runes), Face: key.face.Face, Size: fixed.I(shapingSize),
		Script: scriptOf(runes), Language: language.NewLanguage(key.language),
	}
	if key.rtl {
		input.Direction = di.DirectionRTL
	}
	if key.face.file.own {
		input.FontFeatures = noLigatures
	}
	output := e.shaper.ShapeNoExtents(input).Glyphs

	w := &word{graphemes: make([]shaped, len(cells))}
	for _, g := range output {
		owner := &w.graphemes[owners[g.TextIndex()]]
		owner.glyphs = append(owner.glyphs, glyph{g.GlyphID, owner.advance + ems(g.XOffset), ems(g.YOffset)})
		owner.advance += ems(g.Advance)
	}
	w.shareLigatures(key.rtl)
	return w
}

// shareLigatures divides a ligature's width among its graphemes, so that a
// caret can stand between them, and hands its glyphs to the leftmost.
func (w *word) shareLigatures(rtl bool) {
	for rest := w.graphemes; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].glyphs == nil {
			n++
		}
		share := rest[0].advance / float32(n)
		for i := range n {
			rest[i].advance, rest[i].joined = share, i > 0
		}
		if rtl {
			rest[0].glyphs, rest[n-1].glyphs = rest[n-1].glyphs, rest[0].glyphs
		}
		rest = rest[n:]
	}
}

func ems(v fixed.Int26_6) float32 { return float32(v) / (64 * shapingSize) }

func scriptOf(runes []rune) language.Script {
	for _, r := range runes {
		if script := language.LookupScript(r); script != language.Common && script != language.Inherited {
			return script
		}
	}
	return language.Latin
}

// pictured returns the character that is drawn for r.
func pictured(r rune) rune {
	if unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}
