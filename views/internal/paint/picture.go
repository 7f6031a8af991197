package paint

import (
	"image"

	"orca/views/internal/text"
)

// Shows reports whether any of a box is in view.
func (s *Surface) Shows(b text.Box) bool {
	return image.Rectangle{Max: s.Pixels(b)}.Add(s.pixels(b).Min).Overlaps(s.pixels(s.layer.box))
}

// Pixels returns the size of a box in device pixels, the same wherever it lies.
func (s *Surface) Pixels(b text.Box) image.Point {
	return image.Pt(s.pixel(b.Width), s.pixel(b.Height))
}

// Picture draws pixels one for one from the corner of a box. They must never change.
func (s *Surface) Picture(pixels *image.RGBA, b text.Box) {
	s.tile(content{picture: pixels, part: pixels.Rect, scale: s.scale}, s.pixels(b).Min)
}
