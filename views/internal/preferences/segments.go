package preferences

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	trackPadding   = 2
	segmentPadding = 12
)

// segments is a few choices side by side, of which one is raised.
type segments struct {
	widget.BaseWidget
	kit   *look.Kit
	parts []*segment
}

func newSegments(kit *look.Kit, picked func(index int), labels ...string) *segments {
	s := &segments{kit: kit}
	for i, label := range labels {
		part := &segment{kit: kit, label: control.NewLine(kit, label, text.Style{Size: look.ControlSize})}
		part.label.Align = fyne.TextAlignCenter
		part.Pressable = control.NewPressable(part, func() { picked(i) })
		part.ExtendBaseWidget(part)
		s.parts = append(s.parts, part)
	}
	s.ExtendBaseWidget(s)
	return s
}

func (s *segments) set(index int) {
	for i, part := range s.parts {
		part.chosen = i == index
		part.Refresh()
	}
}

func (s *segments) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, func() fyne.Size { return fyne.NewSize(s.natural()+2*trackPadding, control.Height) })
}

func (s *segments) natural() (width float32) {
	for _, part := range s.parts {
		width += part.natural()
	}
	return width
}

func (s *segments) draw(surface *paint.Surface, size fyne.Size) {
	surface.Rect(control.Whole(size), control.Wash(s.kit.Colors), look.ControlRadius+1)
	box := control.Inset(control.Whole(size), trackPadding)
	share := box.Width / s.natural()
	for _, part := range s.parts {
		box.Width = part.natural() * share
		surface.Object(part, box)
		box.X += box.Width
	}
}

type segment struct {
	widget.BaseWidget
	control.Pressable
	kit    *look.Kit
	label  *control.Label
	chosen bool
}

// Label returns what the choice says.
func (s *segment) Label() string { return s.label.Text() }

func (s *segment) natural() float32 { return s.label.NaturalWidth() + 2*segmentPadding }

func (s *segment) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, nil)
}

func (s *segment) draw(surface *paint.Surface, size fyne.Size) {
	colors, whole := s.kit.Colors, control.Whole(size)
	ink, fill := colors.Muted, colors.Background
	if colors.Dark {
		fill = look.Fade(colors.Text, 0.14)
	}
	if s.chosen || s.Hovered() {
		ink = colors.Text
	}
	if s.chosen {
		surface.Rect(whole, fill, look.ControlRadius-1)
		surface.Frame(whole, control.Border(colors), look.ControlRadius-1)
	}
	if s.Focused() {
		control.FocusRing(surface, whole, colors)
	}
	s.label.SetSpans(text.Span{Text: s.Label(), Style: text.Style{Size: look.ControlSize, Color: ink}})
	surface.Object(s.label, whole)
}
