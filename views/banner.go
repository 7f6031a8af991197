package views

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	bannerPadding = 10
	bannerIndent  = 42
)

// banner states a trouble of the whole app for as long as it lasts.
type banner struct {
	widget.BaseWidget
	kit    *look.Kit
	label  *control.Label
	button *control.Button // or nil
}

func newBanner(kit *look.Kit, trouble *chat.Refusal, button *control.Button) *banner {
	style := text.Style{Size: look.ControlSize, Color: kit.Colors.Text}
	spans := []text.Span{{Text: kit.Words.Refusal(trouble), Style: style}}
	if particulars := kit.Words.Particulars(trouble); len(particulars) > 0 {
		spans = append(spans, text.Span{Text: "\n" + strings.Join(particulars, "\n"), Style: kit.Small()})
	}
	b := &banner{kit: kit, label: control.NewLabel(kit, "", style), button: button}
	b.label.Lines = 6
	b.label.SetSpans(spans...)
	b.ExtendBaseWidget(b)
	return b
}

func (b *banner) labelWidth(width float32) float32 {
	if b.button != nil {
		width -= b.button.MinSize().Width + bannerPadding
	}
	return max(1, width-bannerIndent-bannerPadding)
}

func (b *banner) heightFor(width float32) float32 {
	return max(control.Height, b.label.HeightFor(b.labelWidth(width))) + 2*bannerPadding
}

func (b *banner) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(b, b.kit.Text, b.draw, nil)
}

func (b *banner) draw(s *paint.Surface, size fyne.Size) {
	colors := b.kit.Colors
	s.Rect(control.Whole(size), colors.AttentionFill, 0)
	s.Rect(text.Box{Y: size.Height - 1, Width: size.Width, Height: 1}, look.Fade(colors.Attention, 0.4), 0)
	s.Icon(look.IconWarning, colors.Attention, text.Box{X: 16, Width: look.IconSize, Height: size.Height})
	s.Object(b.label, text.Box{X: bannerIndent, Width: b.labelWidth(size.Width), Height: size.Height})
	if b.button != nil {
		button := b.button.MinSize()
		s.Object(b.button, text.Box{X: size.Width - bannerPadding - button.Width, Y: (size.Height - button.Height) / 2, Width: button.Width, Height: button.Height})
	}
}
