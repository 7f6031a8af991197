package paint

import (
	"image"
	"image/color"
	"testing"
)

func TestAFrameIsOneSharpLineWithRoundCorners(t *testing.T) {
	for _, height := range []int{30, 80} {
		s := newSheet(t, func(s *Surface) { s.Frame(box(10.3, 9.8, 100, float32(height)), red, 8) })
		middle, bottom := 10+height/2, 9+height
		s.want(t, map[image.Point]color.NRGBA{
			{9, middle}: white, {10, middle}: red, {11, middle}: white, {109, middle}: red, {110, middle}: white,
			{50, 9}: white, {50, 10}: red, {50, 11}: white, {50, bottom}: red, {50, bottom + 1}: white,
			{10, 10}: white, {109, bottom}: white,
		})
	}
}

func TestATranslucentBoxHasNoSeams(t *testing.T) {
	s := newSheet(t, func(s *Surface) { s.Rect(box(10, 10, 100, 80), color.NRGBA{A: 0x80}, 12) })
	s.setScale(2)
	img := s.window.Canvas().Capture()
	for y := 20; y < 180; y++ {
		if r, _, _, _ := img.At(100, y).RGBA(); r>>8 < 0x7e || r>>8 > 0x80 {
			t.Fatalf("row %d is %#x", y, r>>8)
		}
	}
}

func TestAHugeBoxShowsNoCornersInView(t *testing.T) {
	s := newSheet(t, func(s *Surface) { s.Rect(box(-1e6, -1e6, 2e6, 2e6), red, 12) })
	s.want(t, map[image.Point]color.NRGBA{{0, 0}: red, {199, 99}: red})
	if n := len(s.rasters()); n != 0 {
		t.Errorf("%d rasters", n)
	}
}
