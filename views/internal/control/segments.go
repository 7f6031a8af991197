package control

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	trackPadding   = 2
	segmentPadding = 12
)

// Segments is a few choices side by side, of which one is raised.
type Segments struct {
	widget.BaseWidget
	kit   *look.Kit
	Parts []*Segment
}

// NewSegments returns choices of which none is chosen until Set says so.
func NewSegments(kit *look.Kit, picked func(index int), labels ...string) *Segments {
	s := &Segments{kit: kit}
	for i, label := range labels {
		part := &Segment{kit: kit, label: NewLine(kit, label, text.Style{Size: look.ControlSize})}
		part.label.Align = fyne.TextAlignCenter
		part.Pressable = NewPressable(part, func() { picked(i) })
		part.ExtendBaseWidget(part)
		s.Parts = append(s.Parts, part)
	}
	s.ExtendBaseWidget(s)
	return s
}

// Set raises one choice.
func (s *Segments) Set(index int) {
	for i, part := range s.Parts {
		part.chosen = i == index
		part.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (s *Segments) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, func() fyne.Size { return fyne.NewSize(s.natural()+2*trackPadding, Height) })
}

func (s *Segments) natural() (width float32) {
	for _, part := range s.Parts {
		width += part.natural()
	}
	return width
}

func (s *Segments) draw(surface *paint.Surface, size fyne.Size) {
	surface.Rect(Whole(size), Wash(s.kit.Colors), look.ControlRadius+1)
	box := Inset(Whole(size), trackPadding)
	share := box.Width / s.natural()
	for _, part := range s.Parts {
		box.Width = part.natural() * share
		surface.Object(part, box)
		box.X += box.Width
	}
}

// Segment is one choice of [Segments].
type Segment struct {
	widget.BaseWidget
	Pressable
	kit    *look.Kit
	label  *Label
	chosen bool
}

// Chosen reports whether the choice is raised.
func (s *Segment) Chosen() bool { return s.chosen }

// Label returns what the choice says.
func (s *Segment) Label() string { return s.label.Text() }

func (s *Segment) natural() float32 { return s.label.NaturalWidth() + 2*segmentPadding }

// CreateRenderer implements fyne.Widget.
func (s *Segment) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, nil)
}

func (s *Segment) draw(surface *paint.Surface, size fyne.Size) {
	colors, whole := s.kit.Colors, Whole(size)
	ink, fill := colors.Muted, colors.Background
	if colors.Dark {
		fill = look.Fade(colors.Text, 0.14)
	}
	if s.chosen || s.Hovered() {
		ink = colors.Text
	}
	if s.chosen {
		surface.Rect(whole, fill, look.ControlRadius-1)
		surface.Frame(whole, Border(colors), look.ControlRadius-1)
	}
	if s.Focused() {
		FocusRing(surface, whole, colors)
	}
	s.label.SetSpans(text.Span{Text: s.Label(), Style: text.Style{Size: look.ControlSize, Color: ink}})
	surface.Object(s.label, whole)
}
