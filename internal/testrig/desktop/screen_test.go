package desktop

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"
)

func TestPatchesAreButtonsAndNotOutlinesOrSpecks(t *testing.T) {
	screen := image.NewRGBA(image.Rect(0, 0, 300, 200))
	accent := color.RGBA{R: 90, G: 120, B: 250, A: 255}
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(screen, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	outline, speck, button := image.Rect(5, 5, 295, 195), image.Rect(20, 20, 28, 28), image.Rect(100, 100, 170, 130)
	fill(outline, accent)
	fill(outline.Inset(2), color.Black)
	fill(speck, accent)
	fill(button, accent)
	fill(button.Inset(10), color.White)
	if got := Patches(screen, accent, image.Pt(40, 20)); !slices.Equal(got, []image.Rectangle{button}) {
		t.Errorf("found %v", got)
	}
}
