package views

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const progressHeight = 2

// importBar tells how an import goes, and then how it went. It is laid out as a
// banner, and never takes the keyboard.
type importBar struct {
	widget.BaseWidget
	content banner
	icon    paint.Icon
	ink     color.NRGBA
	// progress is how much of the bar's edge is filled.
	progress float32
}

func newImportBar(kit *look.Kit, icon paint.Icon, ink color.NRGBA, buttons ...*control.Button) *importBar {
	b := &importBar{icon: icon, ink: ink}
	b.content.kit, b.content.buttons = kit, buttons
	b.content.label = control.NewLabel(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Text})
	b.content.label.Lines = 4
	b.ExtendBaseWidget(b)
	return b
}

func (b *importBar) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(b, b.content.kit.Text, b.draw, nil)
}

func (b *importBar) draw(s *paint.Surface, size fyne.Size) {
	colors := b.content.kit.Colors
	label, buttons, _ := b.content.layout(size.Width)
	s.Rect(control.Whole(size), control.Wash(colors), 0)
	s.Rect(text.Box{Y: size.Height - 1, Width: size.Width, Height: 1}, control.Border(colors), 0)
	if b.progress > 0 {
		s.Rect(text.Box{Y: size.Height - progressHeight, Width: size.Width * b.progress, Height: progressHeight}, colors.Accent, 0)
	}
	s.Icon(b.icon, b.ink, text.Box{X: 16, Y: label.Y, Width: look.IconSize, Height: label.Height})
	s.Object(b.content.label, label)
	for i, button := range b.content.buttons {
		s.Object(button, buttons[i])
	}
}
