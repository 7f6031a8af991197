package main

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/fyne-io/oksvg"

	"orca"
)

func TestTheEmbeddedIconIsItsSourceDrawn(t *testing.T) {
	icon, err := oksvg.ReadIcon("../../icon/orca.svg", oksvg.StrictErrorMode)
	if err != nil {
		t.Fatal(err)
	}
	embedded, err := png.Decode(bytes.NewReader(orca.Icon()))
	if err != nil {
		t.Fatal(err)
	}
	size := embedded.Bounds().Dx()
	drawn, err := png.Decode(bytes.NewReader(draw(icon, size, 0)))
	if err != nil {
		t.Fatal(err)
	}
	const rounding = 0x400 // processors differ in it
	for i := range size * size {
		r, g, b, a := embedded.At(i%size, i/size).RGBA()
		R, G, B, A := drawn.At(i%size, i/size).RGBA()
		for _, pair := range [][2]uint32{{r, R}, {g, G}, {b, B}, {a, A}} {
			if max(pair[0], pair[1])-min(pair[0], pair[1]) > rounding {
				t.Fatalf("they differ at %d,%d: run `make icons`", i%size, i/size)
			}
		}
	}
}
