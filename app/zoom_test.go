package app

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
)

func TestZoomComesBackAndNeverMovesTheWindowsEdges(t *testing.T) {
	r := newRig(t)
	t.Setenv(scaleVariable, "2")
	r.launch("", "Welcome")
	r.do(func() {
		for _, key := range []fyne.KeyName{fyne.KeyMinus, fyne.KeyMinus, fyne.KeyMinus, fyne.KeyMinus, fyne.Key0, fyne.KeyPlus} {
			r.chord(0, key)
		}
	})
	r.quit()
	t.Setenv(scaleVariable, "2")
	r.launch("", "Welcome")
	scale := os.Getenv(scaleVariable)
	r.quit()
	if size := recall(r.profile).size(); scale != "2.20" || size != fyne.NewSize(1163, 727) {
		t.Errorf("scale %s and size %v, want 2.20 and 1280x800 over 1.1", scale, size)
	}
}

func TestZoomStopsWhereTheWindowWouldHaveToGrow(t *testing.T) {
	r := newRig(t)
	t.Setenv(scaleVariable, "1")
	r.write(filepath.Join(r.profile, windowFile), `{"width": 960, "height": 520}`)
	r.launch("", "Welcome")
	r.do(func() {
		for range zoomSteps {
			r.chord(0, fyne.KeyPlus)
		}
	})
	r.awaitText("no room to zoom")
	r.quit()
	if kept := recall(r.profile); kept.Zoom != 1.3 || kept.size() != fyne.NewSize(738, 400) {
		t.Errorf("zoom %v and size %v, want 1.3 and 960x520 over that", kept.Zoom, kept.size())
	}
}
