package control

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// StripHeight is the height of a strip.
const StripHeight = 38

// Strip is one line above the composer: an icon, a few words, and buttons at
// the right. It has no background of its own.
type Strip struct {
	widget.BaseWidget
	Icon    paint.Icon
	Ink     color.NRGBA // of the icon
	Label   *Label
	Buttons []*Button

	kit *look.Kit
}

// NewStrip returns a strip with a muted icon.
func NewStrip(kit *look.Kit, icon paint.Icon, words string, buttons ...*Button) *Strip {
	label := NewLine(kit, words, text.Style{Size: look.ControlSize, Color: kit.Colors.Text})
	s := &Strip{Icon: icon, Ink: kit.Colors.Muted, Label: label, Buttons: buttons, kit: kit}
	s.ExtendBaseWidget(s)
	return s
}

// Focused returns the index of the button that has the keyboard, or -1.
func (s *Strip) Focused() int { return slices.IndexFunc(s.Buttons, (*Button).HasFocus) }

// CreateRenderer implements fyne.Widget.
func (s *Strip) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(s, s.kit.Text, s.draw, func() fyne.Size { return fyne.NewSize(0, StripHeight) })
}

func (s *Strip) draw(surface *paint.Surface, size fyne.Size) {
	const icon, indent, margin = 15, 35, 4
	right := size.Width - margin
	for _, button := range s.Buttons {
		right -= button.MinSize().Width
	}
	surface.Icon(s.Icon, s.Ink, text.Box{X: 12, Y: round((size.Height - icon) / 2), Width: icon, Height: icon})
	surface.Object(s.Label, text.Box{X: indent, Width: max(1, right-indent-Gap), Height: size.Height})
	for _, button := range s.Buttons {
		surface.Object(button, text.Box{X: right, Y: round((size.Height - Height) / 2), Width: button.MinSize().Width, Height: Height})
		right += button.MinSize().Width
	}
}

// Tray draws the box that strips stand in.
func Tray(s *paint.Surface, b text.Box, c look.Colors) {
	s.Rect(b, c.Card, look.CardRadius)
	s.Frame(b, c.Line, look.CardRadius)
}
