package look

import (
	"testing"

	"fyne.io/fyne/v2/theme"
)

func TestThemeKeepsItsPaletteWhateverTheSystemPrefers(t *testing.T) {
	if got := Theme(Light()).Color(theme.ColorNameBackground, theme.VariantDark); got != Light().Background {
		t.Errorf("the light theme's background on a dark system is %v", got)
	}
}

func TestColumnIsCentredAndBounded(t *testing.T) {
	for pane, want := range map[float32][2]float32{1000: {120, 760}, 440: {24, 392}, 10: {5, 0}} {
		if x, width := ColumnIn(pane); [2]float32{x, width} != want {
			t.Errorf("in %v the column is at %v and %v wide, want %v", pane, x, width, want)
		}
	}
}
