package document

import (
	"image/color"
	"strings"

	"orca/views/internal/text"
)

// Band is a line between icon buttons, on a background of its own. A tap
// anywhere else on it is the line's.
type Band struct {
	Line
	Lead, Trail []Action
	Fill        color.NRGBA
	// Ruled draws a rule above and beneath it.
	Ruled bool
	// Ring, unless it is zero, is the colour of an outline.
	Ring color.NRGBA
}

func (b *Band) size() int { return 1 }

func (b *Band) write(*strings.Builder, int, int) {}

func (b *Band) row(s *sheet, _ int, width float32) *row {
	const side, margin = 24, 6
	left, right := max(Padding, margin+float32(len(b.Lead))*side+2), max(Padding, 2*margin+float32(len(b.Trail))*side)
	line := b.Line
	line.Aside, line.OnTap = true, nil
	r := line.row(s, 0, max(width-left-right, narrowest))
	r.move(left, 0)
	whole, above := text.Box{Width: width, Height: r.height}, r.shapes
	if r.shapes = nil; b.Fill.A > 0 {
		r.fill(whole, b.Fill)
	}
	if b.Ruled {
		r.fill(text.Box{Width: width, Height: 1}, s.Colors.Line)
		r.fill(text.Box{Y: r.height - 1, Width: width, Height: 1}, s.Colors.Line)
	}
	if b.Ring.A > 0 {
		r.shapes = append(r.shapes, shape{box: whole, color: b.Ring, outline: true})
	}
	r.shapes = append(r.shapes, above...)
	if b.OnTap != nil {
		r.targets = append(r.targets, target{box: whole, do: b.OnTap, hint: b.Hint})
	}
	place := func(actions []Action, x float32) {
		for _, action := range actions {
			box := text.Box{X: x, Y: float32(int(r.height-side) / 2), Width: side, Height: side}
			r.icon(action.Icon, s.Colors.Muted, x+(side-lineIcon)/2, box.Y+side/2, lineIcon)
			r.targets = append(r.targets, target{box: box, do: action.OnTap, name: action.Name, button: true})
			x += side
		}
	}
	place(b.Lead, margin)
	place(b.Trail, width-margin-float32(len(b.Trail))*side)
	return r
}

// Framed is a block on a card's background, with an outline of that colour.
func Framed(block Block, outline color.NRGBA) Block { return outlined{block, outline} }

type outlined struct {
	Block
	outline color.NRGBA
}

func (o outlined) row(s *sheet, offset int, width float32) *row {
	r := card{o.Block}.row(s, offset, width)
	r.panel.stroke = o.outline
	return r
}

// Room is a block left empty, for a widget that is that tall at a width.
type Room func(width float32) (height float32)

func (Room) size() int { return 1 }

func (Room) write(*strings.Builder, int, int) {}

func (h Room) row(_ *sheet, _ int, width float32) *row { return &row{to: 1, height: h(width)} }
