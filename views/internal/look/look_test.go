package look

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2/theme"
)

func TestTextMeetsTheContrastOfWCAGAA(t *testing.T) {
	for name, c := range map[string]Colors{"dark": Dark(), "light": Light()} {
		pairs := map[string][2]color.NRGBA{
			"text on hover":         {c.Text, c.Hover},
			"muted on hover":        {c.Muted, c.Hover},
			"muted on a card":       {c.Muted, c.AttentionFill},
			"a primary button":      {c.OnAccent, c.Accent},
			"a danger button":       {c.OnAccent, c.Failed},
			"a link":                {c.Accent, c.Background},
			"attention on its fill": {c.Attention, c.AttentionFill},
			"done in the sidebar":   {c.Done, c.Sidebar},
			"failed in the sidebar": {c.Failed, c.Sidebar},
		}
		for what, pair := range pairs {
			a, b := luminance(pair[0])+0.05, luminance(pair[1])+0.05
			if ratio := max(a, b) / min(a, b); ratio < 4.5 {
				t.Errorf("%s, %s: contrast is %.2f", name, what, ratio)
			}
		}
	}
}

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

func luminance(c color.NRGBA) float64 {
	linear := func(channel uint8) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}
