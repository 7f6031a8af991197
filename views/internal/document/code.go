package document

import (
	"image/color"
	"strings"

	"orca/views/internal/highlight"
	"orca/views/internal/text"
)

// longestUnwrapped is the length past which a line of code wraps after all:
// nobody scrolls sideways that far.
const longestUnwrapped = 600

// Code is highlighted source. The language is a name such as "go", a file's
// name, or empty.
func Code(source, language string) Block {
	return &code{source: source, language: language, slide: &slide{}}
}

type code struct {
	source, language string
	slide            *slide
}

func (c *code) size() int { return len(c.source) + 1 }

func (c *code) write(out *strings.Builder, from, to int) { writeLine(out, c.source, from, to) }

func (c *code) row(s *sheet, offset int, width float32) *row {
	at := pieceAt(c.source, offset)
	start, end := chunkAround(c.source, at)
	spans := s.colored(at.of(c.source), at.from-start, s.tokens(c.source[start:end], c.language))
	return s.codeRow(at, spans, c.slide, width)
}

// codeRow lays out one piece of fixed-width text.
func (s *sheet) codeRow(at piece, spans []text.Span, slide *slide, width float32) *row {
	options := text.Options{LineHeight: lineHeight(s.Code()), LeftToRight: true}
	if s.wrap || at.cut || at.to-at.from > longestUnwrapped {
		options.Width = width
	}
	laid := s.layout(spans, options)
	r := &row{from: at.from, to: at.next, height: max(laid.Height, options.LineHeight)}
	var x float32
	if options.Width == 0 {
		x = -slide.show(r, text.Box{Width: width, Height: r.height}, laid.Width)
	}
	r.put(laid, x, 0, at.from)
	return r
}

// chunkBytes is about how much code is highlighted at once. A string or a
// comment that crosses from one chunk to the next may be coloured wrongly.
const chunkBytes = 8 << 10

// chunkAround returns the whole lines that are highlighted together with a
// piece. A line that had to be cut is not highlighted.
func chunkAround(source string, at piece) (start, end int) {
	if at.cut {
		return at.from, at.from
	}
	mark := at.to / chunkBytes * chunkBytes
	start, end = pieceAt(source, mark).from, len(source)
	if next := mark + chunkBytes; next <= len(source) {
		end = pieceAt(source, next).from
	}
	return start, end
}

func (s *sheet) tokens(source, language string) []highlight.Token {
	if s.highlighter == nil {
		return nil
	}
	return s.highlighter.Tokens(source, language)
}

// colored styles a line that starts at an offset in the text that tokens describe.
func (s *sheet) colored(line string, offset int, tokens []highlight.Token) []text.Span {
	var spans []text.Span
	plain, done := s.Code(), 0
	for _, token := range tokens {
		from, to := max(token.From-offset, done), min(token.To-offset, len(line))
		if from >= to {
			continue
		}
		style := plain
		style.Color = s.colorOf(token.Class)
		if done < from {
			spans = append(spans, text.Span{Text: line[done:from], Style: plain})
		}
		spans, done = append(spans, text.Span{Text: line[from:to], Style: style}), to
	}
	if done < len(line) || spans == nil {
		spans = append(spans, text.Span{Text: line[done:], Style: plain})
	}
	return spans
}

func (s *sheet) colorOf(class highlight.Class) color.NRGBA {
	switch class {
	case highlight.Keyword:
		return s.hue(magenta)
	case highlight.String, highlight.Inserted:
		return s.hue(green)
	case highlight.Number:
		return s.hue(yellow)
	case highlight.Comment:
		return s.hue(grey)
	case highlight.Function:
		return s.hue(blue)
	case highlight.Type:
		return s.hue(cyan)
	case highlight.Deleted:
		return s.hue(red)
	default:
		return s.Colors.Text
	}
}
