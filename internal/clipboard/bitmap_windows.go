package clipboard

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"slices"

	"golang.org/x/image/bmp"
)

const fileHeaderSize, infoSize = 14, 40

// bitmapInfo is a BITMAPINFOHEADER, with which every later header begins.
type bitmapInfo struct {
	Size          uint32
	Width, Height int32
	Planes, Depth uint16
	Compression   uint32
	_             [3]uint32
	Colours       uint32
	_             uint32
}

// usualMasks say that a pixel's bytes are blue, green and red, as they are with no masks.
var usualMasks = []byte{0, 0, 0xff, 0, 0, 0xff, 0, 0, 0xff, 0, 0, 0}

// bitmapToPNG makes a device-independent bitmap into the plainest kind of BMP file,
// which is opaque: most programs leave a pixel's fourth byte zero.
func bitmapToPNG(bitmap []byte) ([]byte, error) {
	const masked = 3 // BI_BITFIELDS
	var info bitmapInfo
	if _, err := binary.Decode(bitmap, binary.LittleEndian, &info); err != nil {
		return nil, err
	}
	start, palette := int(info.Size), info.Colours
	if info.Compression == masked && bytes.HasPrefix(bitmap[infoSize:], usualMasks) {
		info.Compression, start = 0, max(start, infoSize+len(usualMasks))
	}
	if palette == 0 && info.Depth <= 8 {
		palette = 1 << info.Depth
	}
	// The decoder would make room for whatever size is claimed.
	pixels := float64(info.Width) * max(float64(info.Height), -float64(info.Height))
	if float64(start)+pixels*float64(info.Depth)/8 > float64(len(bitmap)) || pixels < 0 {
		return nil, bmp.ErrUnsupported
	}
	info.Size = infoSize
	header := binary.LittleEndian.AppendUint32([]byte{'B', 'M', 9: 0}, fileHeaderSize+infoSize+4*palette)
	header, _ = binary.Append(header, binary.LittleEndian, info) // its size is fixed
	picture, err := bmp.Decode(bytes.NewReader(slices.Concat(header, bitmap[start:])))
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, picture)
	return file.Bytes(), err
}
