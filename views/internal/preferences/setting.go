package preferences

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const settingPadding = 16

// setting is one row of the General page: a name, what it means, and its input at the right.
type setting struct {
	widget.BaseWidget
	kit   *look.Kit
	words *control.Label
	input fyne.CanvasObject
	ruled bool
}

func newSetting(kit *look.Kit, titleKey, meansKey string, input fyne.CanvasObject) *setting {
	s := &setting{kit: kit, words: control.NewLabel(kit, "", kit.Body()), input: input, ruled: true}
	s.words.SetSpans(text.Span{Text: kit.Words.Text(titleKey) + "\n", Style: kit.Body()}, text.Span{Text: kit.Words.Text(meansKey), Style: kit.Small()})
	s.ExtendBaseWidget(s)
	return s
}

func (s *setting) last() *setting {
	s.ruled = false
	return s
}

func (s *setting) widths(width float32) (words, input float32) {
	input = min(s.input.MinSize().Width, float32(int(width*0.6)))
	return max(1, width-input-2*settingPadding), input
}

func (s *setting) HeightFor(width float32) float32 {
	words, _ := s.widths(width)
	return s.words.HeightFor(words) + 2*settingPadding
}

func (s *setting) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, nil)
}

func (s *setting) draw(surface *paint.Surface, size fyne.Size) {
	words, input := s.widths(size.Width)
	surface.Object(s.words, text.Box{Width: words, Height: size.Height})
	surface.Object(s.input, text.Box{X: size.Width - input, Y: float32(int((size.Height - control.Height) / 2)), Width: input, Height: control.Height})
	if s.ruled {
		surface.Rect(text.Box{Y: size.Height - 1, Width: size.Width, Height: 1}, s.kit.Colors.Line, 0)
	}
}
