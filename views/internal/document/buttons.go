package document

import (
	"strings"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// Button is one of a row of Buttons.
type Button struct {
	Label string
	OnTap func()
}

// Buttons is a row of outlined buttons.
type Buttons []Button

func (Buttons) size() int { return 1 }

func (Buttons) write(*strings.Builder, int, int) {}

func (b Buttons) row(s *sheet, _ int, width float32) *row {
	const height, side, gap = 28, 12, 8
	style := text.Style{Size: look.ControlSize, Color: s.Colors.Text}
	r := &row{to: 1, height: height}
	var x, y float32
	for _, button := range b {
		words := s.word(button.Label, style)
		box := text.Box{Width: float32(int(words.Width)) + 2*side, Height: height}
		if x > 0 && x+box.Width > width {
			x, y = 0, y+height+gap
		}
		box = moved(box, x, y)
		r.shapes = append(r.shapes, shape{box: box, color: control.Border(s.Colors), radius: look.ControlRadius, outline: true})
		r.put(words, x+side, y+(height-words.Height)/2, unselectable)
		r.targets = append(r.targets, target{box: box, do: button.OnTap, button: true})
		x, r.height = x+box.Width+gap, y+height
	}
	return r
}
