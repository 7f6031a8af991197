package document

import (
	"strings"

	"orca/views/internal/look"
	"orca/views/internal/markdown"
	"orca/views/internal/text"
)

// Literal is text shown exactly as it is, wrapped.
func Literal(literal string, style text.Style) Block {
	return &prose{markdown.Inline{Text: literal}, style}
}

type prose struct {
	markdown.Inline
	style text.Style
}

func (p *prose) size() int { return len(p.Text) + 1 }

func (p *prose) write(out *strings.Builder, from, to int) { writeLine(out, p.Text, from, to) }

func (p *prose) row(s *sheet, offset int, width float32) *row {
	at := pieceAt(p.Text, offset)
	r := &row{from: at.from, to: at.next}
	to := at.from + len(at.of(p.Text))
	laid := s.layout(s.spans(p.Inline, at.from, to, p.style), text.Options{Width: width, LineHeight: lineHeight(p.style)})
	r.height = max(laid.Height, lineHeight(p.style))
	r.put(laid, 0, 0, at.from)
	s.addLinks(r, p.Inline, at.from, to)
	return r
}

// lineHeight is a whole number, so that rows fall on whole pixels.
func lineHeight(style text.Style) float32 { return float32(int(style.Size*1.5 + 0.5)) }

// spans styles the bytes from <= i < to of a text.
func (s *sheet) spans(inline markdown.Inline, from, to int, base text.Style) []text.Span {
	var spans []text.Span
	for _, mark := range inline.Marks {
		start, end := max(mark.From, from), min(mark.To, to)
		if start >= end {
			continue
		}
		if from < start {
			spans = append(spans, text.Span{Text: inline.Text[from:start], Style: base})
		}
		spans = append(spans, text.Span{Text: inline.Text[start:end], Style: s.marked(base, mark.Style)})
		from = end
	}
	if from < to || spans == nil {
		spans = append(spans, text.Span{Text: inline.Text[from:to], Style: base})
	}
	return spans
}

func (s *sheet) marked(style text.Style, mark markdown.Style) text.Style {
	style.Bold = style.Bold || mark.Bold
	style.Italic = style.Italic || mark.Italic
	style.Strike = mark.Strike
	if mark.Code {
		style.Mono, style.Chip = true, s.Colors.Chip
		style.Size *= look.CodeSize / look.BodySize
	}
	if mark.Link != "" {
		style.Color, style.Underline = s.Colors.Accent, !mark.Code
	}
	return style
}
