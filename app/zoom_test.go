package app

import (
	"os"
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
