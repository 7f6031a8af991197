package tray

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"github.com/fyne-io/image/ico"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"orca"
)

const side = 64

var needy = image.NewUniform(color.NRGBA{R: 0xf0, G: 0xb3, B: 0x4a, A: 0xff})

// picture returns the icon as a file for that system: the count on amber, or with none Orca's own.
func picture(count int, system string) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, side, side))
	if count == 0 {
		icon, _ := png.Decode(bytes.NewReader(orca.Icon())) // it is part of the program, and a test reads it
		draw.BiLinear.Scale(canvas, canvas.Bounds(), icon, icon.Bounds(), draw.Src, nil)
	} else {
		tile(canvas)
		write(canvas, strconv.Itoa(min(count, 99)))
	}
	var file bytes.Buffer
	encode := png.Encode
	if system == "windows" {
		encode = ico.Encode
	}
	_ = encode(&file, canvas) // a buffer takes any write
	return file.Bytes()
}

func tile(canvas *image.RGBA) {
	const near, far, corner = 2, side - 2, 18
	r := vector.NewRasterizer(side, side)
	r.MoveTo(near+corner, near)
	r.LineTo(far-corner, near)
	r.QuadTo(far, near, far, near+corner)
	r.LineTo(far, far-corner)
	r.QuadTo(far, far, far-corner, far)
	r.LineTo(near+corner, far)
	r.QuadTo(near, far, near, far-corner)
	r.LineTo(near, near+corner)
	r.QuadTo(near, near, near+corner, near)
	r.ClosePath()
	r.Draw(canvas, canvas.Bounds(), needy, image.Point{})
}

func write(canvas *image.RGBA, number string) {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: 56 - 6*float64(len(number)), DPI: 72})
	if err != nil {
		return
	}
	ink, _ := font.BoundString(face, number)
	middle := ink.Min.Add(ink.Max).Div(fixed.I(2))
	(&font.Drawer{Dst: canvas, Src: image.Black, Face: face, Dot: fixed.P(side/2, side/2).Sub(middle)}).DrawString(number)
}
