package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // a GIF shows its first frame
	_ "image/jpeg"
	_ "image/png"
	"math"
	"sync"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // registers its decoder
)

const (
	// mostPixels bounds what decoding costs, which a file's size doesn't.
	mostPixels = 64 << 20
	// finePixels is the largest result that is worth the slow filter.
	finePixels = 1 << 20
)

var errDimensions = errors.New("the picture has no pixels, or too many")

// decoding keeps all but one picture out of memory at its full size.
var decoding sync.Mutex

// render decodes a file to exactly that size, cropped about its middle if its
// shape differs, with rounded corners.
func render(file []byte, size image.Point, radius int) (rendered *image.RGBA, err error) {
	decoding.Lock()
	defer decoding.Unlock()
	defer func() {
		if fault := recover(); fault != nil { // a decoder's bug must not take the window down
			rendered, err = nil, fmt.Errorf("decode picture: %v", fault)
		}
	}()
	source, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("decode picture: %w", err)
	}
	rendered = scale(source, middle(source.Bounds(), size), size)
	roundCorners(rendered, radius)
	return rendered, nil
}

func decode(file []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if pixels := int64(config.Width) * int64(config.Height); pixels <= 0 || pixels > mostPixels {
		return nil, errDimensions
	}
	source, _, err := image.Decode(bytes.NewReader(file))
	return source, err
}

// middle returns the largest part of an area that has the shape of size.
func middle(area image.Rectangle, size image.Point) image.Rectangle {
	ratio := min(float64(area.Dx())/float64(size.X), float64(area.Dy())/float64(size.Y))
	part := image.Pt(max(1, int(math.Round(ratio*float64(size.X)))), max(1, int(math.Round(ratio*float64(size.Y)))))
	return image.Rectangle{Max: part}.Add(area.Min).Add(area.Size().Sub(part).Div(2))
}

// scale halves before it filters, as a filter's time and memory grow with the reduction.
func scale(source image.Image, part image.Rectangle, size image.Point) *image.RGBA {
	for part.Dx() >= 2*size.X && part.Dy() >= 2*size.Y {
		half := image.NewRGBA(image.Rectangle{Max: part.Size().Div(2)})
		draw.ApproxBiLinear.Scale(half, half.Rect, source, part, draw.Src, nil)
		source, part = half, half.Rect
	}
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	var filter draw.Scaler = draw.CatmullRom
	if size.X*size.Y > finePixels {
		filter = draw.ApproxBiLinear
	}
	filter.Scale(scaled, scaled.Rect, source, part, draw.Src, nil)
	return scaled
}

func roundCorners(picture *image.RGBA, radius int) {
	size := picture.Rect.Size()
	radius = min(radius, size.X/2, size.Y/2)
	for n := range radius * radius {
		x, y := n%radius, n/radius
		cover := min(max(float64(radius)+0.5-math.Hypot(float64(radius-x)-0.5, float64(radius-y)-0.5), 0), 1)
		for _, corner := range []image.Point{{x, y}, {size.X - 1 - x, y}, {x, size.Y - 1 - y}, {size.X - 1 - x, size.Y - 1 - y}} {
			pixel := picture.Pix[picture.PixOffset(corner.X, corner.Y):][:4]
			for i, channel := range pixel {
				pixel[i] = uint8(float64(channel)*cover + 0.5)
			}
		}
	}
}
