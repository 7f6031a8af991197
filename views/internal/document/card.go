package document

import (
	"strings"

	"orca/views/internal/look"
	"orca/views/internal/text"
)

// Padding is the space between a card's edge and its text.
const Padding = 12

// Card is a framed panel with a heading. Each of its parts has a rule above it.
func Card(heading *Line, parts ...Block) Block {
	heading.Height = 36
	return card{framed(heading, parts)}
}

func framed(heading Block, parts []Block) Block {
	blocks := []Block{Inset(heading, Margins{Left: Padding, Right: Padding})}
	for _, part := range parts {
		blocks = append(blocks, ruled{part})
	}
	return Stack(blocks...)
}

type card struct{ Block }

func (c card) row(s *sheet, offset int, width float32) *row {
	r := c.Block.row(s, offset, width)
	r.panel = &panel{
		box:  text.Box{Width: width, Height: r.height},
		fill: s.Colors.Card, stroke: s.Colors.Line, radius: look.CardRadius, opens: r.from == 0, closes: r.to == c.size(),
	}
	return r
}

// Padded is a part of a card, clear of the card's edges.
func Padded(block Block) Block {
	return Inset(block, Margins{Top: 8, Right: Padding, Bottom: 8, Left: Padding})
}

// Ruled is a block with a rule above it.
func Ruled(block Block) Block { return ruled{block} }

type ruled struct{ Block }

func (b ruled) row(s *sheet, offset int, width float32) *row {
	r := b.Block.row(s, offset, width)
	if r.from == 0 {
		r.move(0, 1)
		r.fill(text.Box{Width: width, Height: 1}, s.Colors.Line)
	}
	return r
}

// space is a block with nothing in it.
type space float32

func (space) size() int { return 1 }

func (space) write(*strings.Builder, int, int) {}

func (h space) row(*sheet, int, float32) *row { return &row{to: 1, height: float32(h)} }

// Panel is a card with no heading. It pads its parts, and needs at least one.
func Panel(parts ...Block) Block {
	blocks := []Block{Padded(parts[0])}
	for _, part := range parts[1:] {
		blocks = append(blocks, ruled{Padded(part)})
	}
	return card{Stack(blocks...)}
}
