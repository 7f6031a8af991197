package paint

import (
	"image"
	"image/color"
	"testing"
)

func TestANewScaleIsDrawnAtItsOwnPixels(t *testing.T) {
	s := newSheet(t, func(s *Surface) { s.Frame(box(10.5, 10, 50, 20), red, 4) })
	s.setScale(2)
	s.want(t, map[image.Point]color.NRGBA{{20, 40}: white, {21, 40}: red, {22, 40}: red, {23, 40}: white})
}

func TestAReplacedRendererDrawsWithoutALayout(t *testing.T) {
	s := newSheet(t, func(*Surface) {})
	if len(s.CreateRenderer().Objects()) == 0 {
		t.Error("it is empty")
	}
}

func TestARefreshDuringADrawingRedrawsAfterIt(t *testing.T) {
	s := newSheet(t, func(*Surface) {})
	fill := red
	s.draw = func(surface *Surface) {
		surface.Rect(box(0, 0, 9, 9), fill, 0)
		fill = blue
		s.Refresh()
	}
	s.Refresh()
	s.want(t, map[image.Point]color.NRGBA{{4, 4}: blue})
}
