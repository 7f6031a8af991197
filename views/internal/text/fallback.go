package text

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
)

// variant is the part of a style that chooses a font.
type variant struct{ bold, italic, mono bool }

func (s *Style) variant() variant { return variant{s.Bold, s.Italic, s.Mono} }

// face is a font as one engine uses it.
type face struct {
	*font.Face
	faceKey
	outlines           *outlines // or nil if the font holds them
	id                 uint64
	em                 float32 // in the font's units
	xHeight, capHeight float32 // in the font's units; 0 leaves outlines unfitted
}

// faceKey says which font, and what must be imitated because it lacks it.
type faceKey struct {
	file            *fontFile
	embolden, slant bool
}

// choice is a character in need of a font.
type choice struct {
	r       rune
	variant variant
	emoji   bool
}

// CanDraw reports whether some font has every visible character of s. With no
// CJK font installed, for example, it is false for "日本語".
func (e *Engine) CanDraw(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsControl(r) && !invisible(r) && !e.choose(choice{r: r}).has(r)
	})
}

func (f *face) has(r rune) bool {
	if f == nil {
		return false
	}
	_, ok := f.NominalGlyph(r)
	return ok
}

// face returns nil if the file can't be read.
func (e *Engine) face(file *fontFile, v variant) *face {
	key := faceKey{file, v.bold && file.aspect.Weight < font.WeightSemibold, v.italic && file.aspect.Style != font.StyleItalic}
	if f, ok := e.faces[key]; ok {
		return f
	}
	parsed := file.load()
	if parsed == nil {
		return nil
	}
	f := &face{Face: font.NewFace(parsed.Font), outlines: parsed.outlines, faceKey: key, id: uint64(len(e.faces)), em: float32(parsed.Upem())}
	if file.own {
		f.xHeight, f.capHeight = f.top('x'), f.top('H')
	}
	e.faces[key] = f
	return f
}

func (f *face) top(r rune) float32 {
	id, _ := f.NominalGlyph(r)
	extents, _ := f.GlyphExtents(id)
	return extents.YBearing
}

func (e *Engine) baseFace(v variant) *face {
	file := sansRegular
	switch {
	case v.mono:
		file = mono
	case v.bold && v.italic:
		file = sansBoldItalic
	case v.bold:
		file = sansBold
	case v.italic:
		file = sansItalic
	}
	return e.face(file, v)
}

// faceFor picks the font for one grapheme.
func (e *Engine) faceFor(grapheme []rune, v variant) *face {
	if isEmoji(grapheme) {
		return e.choose(choice{r: grapheme[0], emoji: true})
	}
	f := e.choose(choice{r: grapheme[0], variant: v})
	for _, mark := range grapheme[1:] {
		if invisible(mark) || f.has(mark) {
			continue
		}
		if other := e.choose(choice{r: mark, variant: v}); other.has(grapheme[0]) {
			return other
		}
	}
	return f
}

// choose falls back on the base font, which draws a box for what it lacks.
func (e *Engine) choose(c choice) *face {
	f, ok := e.choices.get(c)
	if !ok {
		if f = e.search(c); f == nil {
			f = e.baseFace(c.variant)
		}
		e.choices.put(c, f, 0)
		if e.OnNoCJKFont != nil && !f.has(c.r) && e.lacksScriptOf(c.r) {
			e.OnNoCJKFont()
		}
	}
	return f
}

// commonLetters has, for each CJK script, a letter that every font of it has.
var commonLetters = map[language.Script]rune{language.Han: '日', language.Hiragana: 'の', language.Katakana: 'ン', language.Hangul: '한'}

// lacksScriptOf tells a missing font from a character too rare for the installed one.
func (e *Engine) lacksScriptOf(r rune) bool {
	letter, cjk := commonLetters[language.LookupScript(r)]
	return cjk && e.search(choice{r: letter}) == nil
}

func (e *Engine) search(c choice) *face {
	if c.emoji {
		if f := e.emojiFace(c.r); f != nil {
			return f
		}
	}
	if f := e.baseFace(c.variant); f.has(c.r) {
		return f
	}
	// Arrows, ticks and box drawing shouldn't wait for the system's fonts.
	if !unicode.IsLetter(c.r) && !unicode.IsMark(c.r) && language.LookupScript(c.r) == language.Common {
		if f := e.firstWith(c, symbols, mono); f != nil {
			return f
		}
	}
	if f := e.firstWith(c, e.candidates(c)...); f != nil {
		return f
	}
	if f := e.firstWith(c, sansRegular, mono); f != nil || unicode.IsLetter(c.r) {
		return f
	}
	return e.emojiFace(c.r)
}

func (e *Engine) firstWith(c choice, files ...*fontFile) *face {
	for _, file := range files {
		if f := e.face(file, c.variant); f.has(c.r) {
			return f
		}
	}
	return nil
}

// candidates lists the installed text fonts that have the character, best first.
func (e *Engine) candidates(c choice) []*fontFile {
	type candidate struct {
		file *fontFile
		cost int
	}
	var found []candidate
	fonts := e.system()
	for i := range fonts {
		if f := &fonts[i]; f.Runes.Contains(c.r) && !strings.Contains(f.Family, "emoji") {
			found = append(found, candidate{f.file, familyCost(f.Family, e.language)*10000 + aspectCost(f.Aspect, c.variant)})
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	files := make([]*fontFile, len(found))
	for i, f := range found {
		files[i] = f.file
	}
	return files
}

// The usual interface fonts of Linux, macOS and Windows, as fontscan spells them.
var (
	hanFamilies = map[string][]string{
		"zh": {"notosanscjksc", "notosanssc", "sourcehansanssc", "pingfangsc", "hiraginosansgb", "microsoftyaheiui", "microsoftyahei", "wenquanyimicrohei"},
		"ja": {"notosanscjkjp", "notosansjp", "sourcehansansjp", "hiraginosans", "hiraginokakugothicpron", "yugothicui", "meiryo", "ipapgothic"},
		"ko": {"notosanscjkkr", "notosanskr", "sourcehansanskr", "applesdgothicneo", "malgungothic", "nanumgothic"},
	}
	otherFamilies = slices.Concat(
		[]string{"notosansarabicui", "notosansarabic", "notosanshebrew", "segoeui", "geezapro", "arialhebrew"},
		hanFamilies["zh"], hanFamilies["ja"], hanFamilies["ko"],
	)
)

func familyCost(family, reader string) int {
	if i := slices.Index(hanFamilies[reader], family); i >= 0 {
		return i
	}
	if i := slices.Index(otherFamilies, family); i >= 0 {
		return 100 + i
	}
	switch {
	case strings.Contains(family, "lastresort"): // claims every character, and draws boxes
		return 600
	case strings.Contains(family, "serif") || strings.Contains(family, "mono") || strings.Contains(family, "math"):
		return 500
	case strings.HasPrefix(family, "notosans"):
		return 200
	case strings.Contains(family, "sans"):
		return 300
	default:
		return 400
	}
}

func aspectCost(a font.Aspect, v variant) int {
	weight := font.WeightNormal
	if v.bold {
		weight = font.WeightBold
	}
	cost := math.Abs(float64(a.Weight-weight)) + 1000*math.Abs(float64(a.Stretch-font.StretchNormal))
	if (a.Style == font.StyleItalic) != v.italic {
		cost += 1000
	}
	return int(cost)
}

// invisible reports whether r only steers the drawing of its neighbours.
func invisible(r rune) bool {
	return r >= 0xAD && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Zl, unicode.Zp)
}
