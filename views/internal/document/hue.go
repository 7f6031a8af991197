package document

import "image/color"

// hue is a colour of code and output, in the order that terminals number them.
type hue int

const (
	plain hue = iota
	red
	green
	yellow
	blue
	magenta
	cyan
	grey
)

var (
	darkHues  = [...]uint32{red: 0xf28b8b, green: 0x8fd3a2, yellow: 0xf0bf72, blue: 0x82b4ff, magenta: 0xc9a0f5, cyan: 0x72cfd6, grey: 0x9aa1ae}
	lightHues = [...]uint32{red: 0xb82a2a, green: 0x17703f, yellow: 0x8f5200, blue: 0x1a5cc4, magenta: 0x7c3ac2, cyan: 0x0b6b78, grey: 0x5d6573}
)

func (s *sheet) hue(h hue) color.NRGBA {
	rgb := lightHues[h]
	if s.Colors.Dark {
		rgb = darkHues[h]
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}
