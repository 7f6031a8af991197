package tray

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"github.com/fyne-io/image/ico"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const side = 64

var (
	calm  = image.NewUniform(color.NRGBA{R: 0x1f, G: 0x66, B: 0xd6, A: 0xff})
	needy = image.NewUniform(color.NRGBA{R: 0xf0, G: 0xb3, B: 0x4a, A: 0xff})
)

// picture returns the icon as a file for that system: the count on amber, or with none a fin on blue.
func picture(count int, system string) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, side, side))
	if count == 0 {
		fill(canvas, calm, tile)
		fill(canvas, image.White, fin)
	} else {
		fill(canvas, needy, tile)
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

func fill(canvas *image.RGBA, ink image.Image, outline func(*vector.Rasterizer)) {
	shape := vector.NewRasterizer(side, side)
	outline(shape)
	shape.ClosePath()
	shape.Draw(canvas, canvas.Bounds(), ink, image.Point{})
}

func tile(r *vector.Rasterizer) {
	const near, far, corner = 2, side - 2, 18
	r.MoveTo(near+corner, near)
	r.LineTo(far-corner, near)
	r.QuadTo(far, near, far, near+corner)
	r.LineTo(far, far-corner)
	r.QuadTo(far, far, far-corner, far)
	r.LineTo(near+corner, far)
	r.QuadTo(near, far, near, far-corner)
	r.LineTo(near, near+corner)
	r.QuadTo(near, near, near+corner, near)
}

func fin(r *vector.Rasterizer) {
	r.MoveTo(12, 48)
	r.QuadTo(20, 18, 44, 13)
	r.QuadTo(36, 34, 52, 48)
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
