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
	// leastBannerText is the width that the words need to share a row with buttons.
	leastBannerText = 400
)

// banner states a trouble of the whole app for as long as it lasts.
type banner struct {
	widget.BaseWidget
	kit     *look.Kit
	label   *control.Label
	buttons []*control.Button
}

// newBanner returns a banner, which has no title if that is empty.
func newBanner(kit *look.Kit, title string, trouble *chat.Refusal, buttons ...*control.Button) *banner {
	return newBannerSaying(kit, title, kit.Words.Refusal(trouble), kit.Words.Particulars(trouble), buttons...)
}

// newBannerSaying is for words that are not a trouble's own.
func newBannerSaying(kit *look.Kit, title, words string, particulars []string, buttons ...*control.Button) *banner {
	style := text.Style{Size: look.ControlSize, Color: kit.Colors.Text}
	var spans []text.Span
	if title != "" {
		spans = append(spans, text.Span{Text: title + "\n", Style: text.Style{Size: look.ControlSize, Bold: true, Color: kit.Colors.Text}})
	}
	spans = append(spans, text.Span{Text: words, Style: style})
	if len(particulars) > 0 {
		spans = append(spans, text.Span{Text: "\n" + strings.Join(particulars, "\n"), Style: kit.Small()})
	}
	b := &banner{kit: kit, label: control.NewLabel(kit, "", style), buttons: buttons}
	b.label.Lines = 6
	b.label.SetSpans(spans...)
	b.ExtendBaseWidget(b)
	return b
}

// layout puts the buttons beside the words, or beneath them when width is short.
func (b *banner) layout(width float32) (label text.Box, buttons []text.Box, height float32) {
	label = text.Box{X: bannerIndent, Y: bannerPadding, Width: max(1, width-bannerIndent-bannerPadding)}
	buttons, rows := control.Flow(b.buttons, label.Width)
	var across float32
	if len(buttons) > 0 {
		across = buttons[len(buttons)-1].X + buttons[len(buttons)-1].Width
	}
	var x, y float32
	if rows <= control.Height && (across == 0 || label.Width-across >= leastBannerText) {
		label.Width -= across + bannerPadding
		label.Height = max(rows, b.label.HeightFor(label.Width))
		height = label.Height + 2*bannerPadding
		x, y = width-bannerPadding-across, float32(int((height-rows)/2))
	} else {
		label.Height = b.label.HeightFor(label.Width)
		x, y = bannerIndent, label.Y+label.Height+control.Gap
		height = y + rows + bannerPadding
	}
	for i := range buttons {
		buttons[i].X, buttons[i].Y = buttons[i].X+x, buttons[i].Y+y
	}
	return label, buttons, height
}

func (b *banner) heightFor(width float32) float32 {
	_, _, height := b.layout(width)
	return height
}

func (b *banner) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(b, b.kit.Text, b.draw, nil)
}

func (b *banner) draw(s *paint.Surface, size fyne.Size) {
	colors := b.kit.Colors
	label, buttons, _ := b.layout(size.Width)
	s.Rect(control.Whole(size), colors.AttentionFill, 0)
	s.Rect(text.Box{Y: size.Height - 1, Width: size.Width, Height: 1}, look.Fade(colors.Attention, 0.4), 0)
	s.Icon(look.IconWarning, colors.Attention, text.Box{X: 16, Y: label.Y, Width: look.IconSize, Height: label.Height})
	s.Object(b.label, label)
	for i, button := range b.buttons {
		s.Object(button, buttons[i])
	}
}
