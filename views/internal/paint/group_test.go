package paint

import (
	"reflect"
	"testing"
)

func TestAGroupIsOneRasterWithTheSamePixels(t *testing.T) {
	grouped, second, top := false, "second", float32(10)
	s := newSheet(t, func(s *Surface) {
		row := func() {
			s.Icon(`<path d="M4 12H20"/>`, blue, box(4, top, 16, 16))
			s.Text(lay(s, "first", red), 30, top)
			s.Text(lay(s, second, black), 30, top+30)
		}
		if grouped {
			s.Group(row)
		} else {
			row()
		}
	})
	apart := s.window.Canvas().Capture()
	grouped = true
	s.redraw()
	if same := reflect.DeepEqual(s.window.Canvas().Capture(), apart); !same || len(s.rasters()) != 1 {
		t.Errorf("the group is %d rasters; it has the same pixels: %t", len(s.rasters()), same)
	}
	if top += 20; s.redraw().rasters != 0 {
		t.Error("a group that only moved was composed again")
	}
	if second = "secant"; s.redraw().rasters != 1 {
		t.Error("a group that changed was not composed again")
	}
}
