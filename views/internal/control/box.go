package control

import (
	"image/color"

	"fyne.io/fyne/v2"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Gap is the space between neighbouring controls.
const Gap = 8

// Whole returns the box that fills a widget of that size.
func Whole(size fyne.Size) text.Box { return text.Box{Width: size.Width, Height: size.Height} }

// Inset returns b without a margin on every side.
func Inset(b text.Box, margin float32) text.Box {
	return text.Box{X: b.X + margin, Y: b.Y + margin, Width: b.Width - 2*margin, Height: b.Height - 2*margin}
}

// Border is the colour of a control's outline. Being translucent, it shows on any fill.
func Border(c look.Colors) color.NRGBA { return look.Fade(c.Text, 0.15) }

// Wash is the translucent fill of a control under the pointer.
func Wash(c look.Colors) color.NRGBA { return look.Fade(c.Text, 0.07) }

// FocusRing marks the control that has the keyboard.
func FocusRing(s *paint.Surface, b text.Box, c look.Colors) {
	s.Frame(b, c.Accent, look.ControlRadius)
	s.Frame(Inset(b, 1), c.Accent, look.ControlRadius-1)
}

// Flow sets buttons side by side from the top left, wrapping at width. It
// returns their boxes and the height that they take.
func Flow(buttons []*Button, width float32) (boxes []text.Box, height float32) {
	var x, y float32
	for _, button := range buttons {
		box := text.Box{Width: min(button.MinSize().Width, width), Height: Height}
		if x > 0 && x+box.Width > width {
			x, y = 0, y+Height+Gap
		}
		box.X, box.Y = x, y
		boxes = append(boxes, box)
		x, height = x+box.Width+Gap, y+Height
	}
	return boxes, height
}
