// Package control holds the small widgets that the views share: labels,
// buttons, fields, notices and menus, all on Orca's own text engine.
package control

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Label is a short text. What passes text.MaxParagraph gives way to "…", so a
// label is cheap whatever it is given.
type Label struct {
	widget.BaseWidget
	// Lines is the most lines shown, the last ending in "…". Zero is no limit.
	Lines int
	Align fyne.TextAlign

	kit   *look.Kit
	style text.Style
	spans []text.Span

	natural *text.Paragraph // unwrapped
	wrapped *text.Paragraph
	options text.Options // of wrapped
}

// NewLabel returns a label that wraps.
func NewLabel(kit *look.Kit, content string, style text.Style) *Label {
	l := &Label{kit: kit, style: style, spans: bounded([]text.Span{{Text: content, Style: style}})}
	l.ExtendBaseWidget(l)
	return l
}

// NewLine returns a label of one line, which ends in "…" when it doesn't fit.
func NewLine(kit *look.Kit, content string, style text.Style) *Label {
	l := NewLabel(kit, content, style)
	l.Lines = 1
	return l
}

// Text returns what the label says.
func (l *Label) Text() string {
	var content []byte
	for _, span := range l.spans {
		content = append(content, span.Text...)
	}
	return string(content)
}

// SetText shows content in the style that the label was made with.
func (l *Label) SetText(content string) { l.SetSpans(text.Span{Text: content, Style: l.style}) }

// SetSpans shows text in mixed styles.
func (l *Label) SetSpans(spans ...text.Span) {
	spans = bounded(spans)
	if slices.Equal(spans, l.spans) {
		return
	}
	l.spans, l.natural, l.wrapped = spans, nil, nil
	l.Refresh()
}

// NaturalWidth returns the width at which nothing wraps or is cut.
func (l *Label) NaturalWidth() float32 {
	if l.natural == nil {
		l.natural = l.kit.Text.Layout(l.spans, text.Options{})
	}
	return ceil(l.natural.Width)
}

// HeightFor returns the label's height at that width.
func (l *Label) HeightFor(width float32) float32 { return ceil(l.paragraph(width).Height) }

// CreateRenderer implements fyne.Widget. The text is centred vertically.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(l, l.kit.Text, l.draw, func() fyne.Size {
		return fyne.NewSize(0, ceil(1.5*l.style.Size))
	})
}

func (l *Label) draw(s *paint.Surface, size fyne.Size) {
	if size.Width <= 0 {
		return
	}
	paragraph := l.paragraph(size.Width)
	top := max(0, round((size.Height-paragraph.Height)/2))
	if l.Align == fyne.TextAlignLeading {
		s.Text(paragraph, 0, top)
		return
	}
	for _, line := range paragraph.Lines {
		x := size.Width - line.Width
		if l.Align == fyne.TextAlignCenter {
			x /= 2
		}
		s.Clip(text.Box{Y: top + line.Top, Width: size.Width, Height: line.Height}, func() {
			s.Text(paragraph, round(x), top)
		})
	}
}

func (l *Label) paragraph(width float32) *text.Paragraph {
	options := text.Options{Width: max(width, 1), MaxLines: l.Lines}
	if l.wrapped == nil || options != l.options {
		l.wrapped, l.options = l.kit.Text.Layout(l.spans, options), options
	}
	return l.wrapped
}

func bounded(spans []text.Span) []text.Span {
	total := 0
	for i, span := range spans {
		if len(span.Text) > text.MaxParagraph || total > text.MaxParagraph {
			span.Text = span.Text[:text.Cut(span.Text)] + "…"
			return append(spans[:i:i], span)
		}
		total += len(span.Text)
	}
	return spans
}

func ceil(v float32) float32  { return float32(math.Ceil(float64(v))) }
func round(v float32) float32 { return float32(math.Round(float64(v))) }
