package paint

import (
	"image"
	"image/color"
	"testing"
)

func TestAnIconIsStrokedInProportionAndCentred(t *testing.T) {
	s := newSheet(t, func(s *Surface) {
		s.Icon(`<path d="M4 12h16"/>`, red, box(0, 0, 68, 48))
		s.Icon(`<circle cx="12" cy="12" r="6" fill="currentColor"/>`, blue, box(100, 0, 24, 24))
		s.Icon(`<circle cx="12" cy="12" r="6"/>`, blue, box(130, 0, 24, 24))
		s.Icon(`<not svg`, blue, box(160, 0, 24, 24))
	})
	s.want(t, map[image.Point]color.NRGBA{
		{34, 21}: white, {34, 22}: red, {34, 25}: red, {34, 26}: white, {18, 23}: red, {14, 23}: white,
		{112, 12}: blue, {142, 12}: white, {172, 12}: white,
	})
}
