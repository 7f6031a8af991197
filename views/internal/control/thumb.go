package control

import (
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Thumb marks along a box's right edge how far a list of that total height is
// scrolled within it. It draws nothing for a list that fits.
func Thumb(s *paint.Surface, b text.Box, offset, total float32, c look.Colors) {
	const width, margin, shortest = 3, 2, 24
	if total <= b.Height {
		return
	}
	height := max(shortest, b.Height*b.Height/total)
	top := b.Y + (b.Height-height)*offset/(total-b.Height)
	s.Rect(text.Box{X: b.X + b.Width - margin - width, Y: top, Width: width, Height: height}, look.Fade(c.Muted, 0.4), width/2.0)
}
