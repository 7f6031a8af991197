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

func (s *sheet) hue(h hue) color.NRGBA { return s.Colors.Hues[h-red] }
