package xvfb

import (
	"image"
	"image/draw"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

func TestWordsAreTextAndPanelsAreNot(t *testing.T) {
	picture := image.NewRGBA(Bounds)
	for i := range 20 {
		draw.Draw(picture, image.Rect(60*i, 100, 60*i+30, 800), image.White, image.Point{}, draw.Src)
	}
	if hasText(picture) {
		t.Error("twenty panels passed for text")
	}
	pen := font.Drawer{Dst: picture, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(10, 50)}
	if pen.DrawString(strings.Repeat("some words ", 8)); !hasText(picture) {
		t.Error("a line of words didn't")
	}
}
