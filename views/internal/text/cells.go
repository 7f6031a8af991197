package text

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// cell is one grapheme on a line.
type cell struct {
	glyphs      []glyph
	face        *face // nil if there is nothing to draw
	style       *Style
	start, end  int32
	x, width    float32
	inset       float32 // from x to the glyphs
	level       uint8   // of the bidirectional algorithm: odd runs right to left
	breakBefore bool
	joined      bool
	space, tab  bool
}

func (c *cell) rtl() bool { return c.level%2 == 1 }

// source is a paragraph's joined text and its styles.
type source struct {
	text   string
	styles []Style
	ends   []int // of each style's stretch
	at     int   // the style that styleAt last found
}

// styleAt must be asked about offsets in rising order.
func (s *source) styleAt(offset int) *Style {
	for s.at < len(s.ends)-1 && s.ends[s.at] <= offset {
		s.at++
	}
	return &s.styles[s.at]
}

// cells measures the graphemes from start to end, which hold no "\n". It also
// returns the level of the line as a whole.
func (e *Engine) cells(s *source, start, end int, leftToRight bool) (cells []cell, level uint8) {
	if start == end {
		return nil, 0
	}
	e.runes = e.runes[:0]
	for _, r := range s.text[start:end] {
		e.runes = append(e.runes, r)
	}
	levels, level := e.levels(e.runes, leftToRight)

	e.segmenter.Init(e.runes)
	breaks, nextBreak := e.segmenter.LineIterator(), 0
	cells = make([]cell, 0, len(e.runes))
	at := 0 // in runes
	for g := graphemesOf(s.text[start:end]); g.Next(); {
		for nextBreak < at && breaks.Next() {
			stretch := breaks.Line()
			nextBreak = stretch.Offset + len(stretch.Text)
		}
		c := cell{start: int32(start + g.Start()), end: int32(start + g.End())}
		c.breakBefore = mayBreak(s.text[start:c.start], s.text[c.start:end], nextBreak == at)
		c.style = s.styleAt(int(c.start))
		if levels != nil {
			c.level = levels[at]
		}
		n := utf8.RuneCountInString(g.Value())
		e.dress(&c, e.runes[at:at+n])
		cells, at = append(cells, c), at+n
	}
	e.shapeCells(s.text, cells, e.hanLanguage(e.runes))
	widenInCode(s.text, cells)
	padChips(cells)
	return cells, level
}

// dress decides what kind of thing a cell is and which font draws it.
func (e *Engine) dress(c *cell, grapheme []rune) {
	switch r := grapheme[0]; {
	case r == '\t':
		c.tab, c.space = true, true
	case r == '\r' || len(grapheme) == 1 && invisible(r):
	case unicode.IsControl(r):
		c.face = e.choose(choice{r: pictured(r), variant: c.style.variant()})
	default:
		c.face = e.faceFor(grapheme, c.style.variant())
		c.space = len(grapheme) == 1 && (r == ' ' || r == '\u3000')
	}
}

// hanLanguage says whose forms of Han characters to use: the reader's if the
// reader has any, and otherwise those that the neighbouring letters suggest.
func (e *Engine) hanLanguage(runes []rune) string {
	if hanFamilies[e.language] != nil {
		return e.language
	}
	for _, r := range runes {
		switch {
		case r < utf8.RuneSelf:
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return "ja"
		case unicode.Is(unicode.Hangul, r):
			return "ko"
		}
	}
	return "en"
}

// widenInCode gives a wide character two columns, as a terminal does, so that
// the tables that programs print line up. Inline code has nothing to line up with.
func widenInCode(text string, cells []cell) {
	for i := range cells {
		c := &cells[i]
		if !c.style.Mono || c.style.Chip.A > 0 {
			continue
		}
		r, _ := utf8.DecodeRuneInString(text[c.start:c.end])
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns := 2 * monoColumn * c.style.Size
			c.inset, c.width = (columns-c.width)/2, columns
		}
	}
}

// chipPadding is the room at each end of a chip, in ems.
const chipPadding = 0.32

func padChips(cells []cell) {
	for i := range cells {
		c := &cells[i]
		if c.style.Chip.A == 0 {
			continue
		}
		opens := i == 0 || cells[i-1].style.Chip != c.style.Chip
		closes := i == len(cells)-1 || cells[i+1].style.Chip != c.style.Chip
		if c.rtl() {
			opens, closes = closes, opens
		}
		padding := chipPadding * c.style.Size
		if opens {
			c.inset = padding
			c.width += padding
		}
		if closes {
			c.width += padding
		}
	}
}
