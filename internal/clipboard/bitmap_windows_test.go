package clipboard

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"image/png"
	"slices"
	"testing"
)

func bitmapOf(info bitmapInfo, rest ...[]byte) []byte {
	info.Width, info.Planes = 1, 1
	header, _ := binary.Append(nil, binary.LittleEndian, info)
	return slices.Concat(header, slices.Concat(rest...))
}

func TestBitmapsAreOpaqueAndUpright(t *testing.T) {
	orange, black := []byte{0, 0xa5, 0xff, 0}, []byte{0, 0, 0, 0}
	for name, bitmap := range map[string][]byte{
		"24 bits":      bitmapOf(bitmapInfo{Size: 40, Height: 2, Depth: 24}, black, orange),
		"top down":     bitmapOf(bitmapInfo{Size: 40, Height: -2, Depth: 32}, orange, black),
		"masks":        bitmapOf(bitmapInfo{Size: 40, Height: 2, Depth: 32, Compression: 3}, usualMasks, black, orange),
		"later header": bitmapOf(bitmapInfo{Size: 124, Height: 2, Depth: 32, Compression: 3}, usualMasks, make([]byte, 72), black, orange),
		"palette":      bitmapOf(bitmapInfo{Size: 40, Height: 2, Depth: 8, Colours: 2}, black, orange, black, []byte{1, 0, 0, 0}),
	} {
		file, err := bitmapToPNG(bitmap)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := color.NRGBAModel.Convert(picture.At(0, 0)); got != (color.NRGBA{R: 0xff, G: 0xa5, A: 0xff}) {
			t.Errorf("%s: the top is %v", name, got)
		}
	}
}

func TestBrokenBitmapsAreRefused(t *testing.T) {
	for name, bitmap := range map[string][]byte{
		"half a header":  make([]byte, 20),
		"endless header": bitmapOf(bitmapInfo{Size: 1 << 30, Height: 1, Depth: 32}, make([]byte, 4)),
		"too few pixels": bitmapOf(bitmapInfo{Size: 40, Height: 1 << 30, Depth: 32}, make([]byte, 4)),
	} {
		if _, err := bitmapToPNG(bitmap); err == nil {
			t.Errorf("%s was taken", name)
		}
	}
}
