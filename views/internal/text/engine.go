// Package text turns styled strings into lines, and lines into pixels.
//
// Layout works in Fyne's units and doesn't depend on the device's scale.
// Offsets count bytes. Any bytes are accepted: invalid UTF-8 and control
// characters are drawn as marks, and only "\n" ends a line.
package text

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/vector"
)

// Style is how a span is drawn.
type Style struct {
	Size                                  float32
	Bold, Italic, Mono, Underline, Strike bool
	Color                                 color.NRGBA
	Chip                                  color.NRGBA // the rounded background of inline code
}

// Span is a stretch of text in one style.
type Span struct {
	Text  string
	Style Style
}

// Options shape a paragraph.
type Options struct {
	Width      float32 // 0: no wrapping
	LineHeight float32 // 0: 1.5 times the largest size
	MaxLines   int     // 0: any number; otherwise what is left out becomes "…"
	// LeftToRight is for code, whose lines start at the left whatever their first letter.
	LeftToRight bool
}

// Box is a rectangle.
type Box struct{ X, Y, Width, Height float32 }

// The caches' budgets, in bytes.
const (
	choiceBudget = 2 << 20
	wordBudget   = 8 << 20
	spriteBudget = 12 << 20
)

// Engine lays out and draws text. It is not safe for concurrent use.
type Engine struct {
	// Canvas is that of the one window that the engine draws for, if it is known.
	Canvas fyne.Canvas
	// Drawn, if it is set, is called when a widget of that window has drawn itself.
	Drawn func()
	// OnNoCJKFont is called from within a layout that draws boxes, because no
	// font has Han characters, kana or Hangul at all.
	OnNoCJKFont func()

	language string
	system   func() []systemFont // may wait for the scan
	faces    map[faceKey]*face
	choices  cache[choice, *face]
	words    cache[wordKey, *word]
	sprites  cache[spriteKey, *sprite]

	// Kept between calls for their buffers.
	shaper     shaping.HarfbuzzShaper
	segmenter  segmenter.Segmenter
	bidi       bidi.Paragraph
	rasterizer vector.Rasterizer
	runes      []rune
}

// NewEngine returns an engine for a reader of that language, such as "ja".
// Fonts are read when they are first needed.
func NewEngine(language string) *Engine {
	return &Engine{
		language: baseLanguage(language),
		system:   systemFonts,
		faces:    map[faceKey]*face{},
		choices:  cache[choice, *face]{budget: choiceBudget},
		words:    cache[wordKey, *word]{budget: wordBudget},
		sprites:  cache[spriteKey, *sprite]{budget: spriteBudget},
	}
}

// SetLanguage chooses the forms of Han characters in later layouts.
func (e *Engine) SetLanguage(language string) {
	e.language = baseLanguage(language)
	e.choices = cache[choice, *face]{budget: choiceBudget}
}

// Width measures s without wrapping it.
func (e *Engine) Width(s string, style Style) float32 {
	return e.Layout([]Span{{Text: s, Style: style}}, Options{}).Width
}

func baseLanguage(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return base
}
