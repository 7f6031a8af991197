package document

import (
	"strings"

	"orca/views/internal/markdown"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	square                   = `<rect x="3" y="3" width="18" height="18" rx="4" ry="4"/>`
	iconUnchecked paint.Icon = square
	iconChecked   paint.Icon = square + `<path d="M7.8 12.3L10.8 15.2L16.2 9"/>`
)

// nest puts a block inside its lists and quotes, with a gap above it.
func nest(block Block, nests []markdown.Nest, gap float32, style text.Style) Block {
	block = &nested{block, nests, gap, style}
	if gap >= blockGap {
		return apart{block}
	}
	return block
}

type nested struct {
	Block
	nests []markdown.Nest
	gap   float32
	style text.Style
}

func indentOf(nest markdown.Nest) float32 {
	if nest.Quote {
		return 16
	}
	return 24 + 8*float32(max(nest.Digits-1, 0))
}

func (n *nested) row(s *sheet, offset int, width float32) *row {
	var indent float32
	for _, nest := range n.nests {
		indent += indentOf(nest)
	}
	squeeze := min(1, width/2/max(indent, 1))
	r := n.Block.row(s, offset, width-indent*squeeze)
	var gap, x float32
	if r.from == 0 {
		gap = n.gap
	}
	r.move(indent*squeeze, gap)
	for depth, nest := range n.nests {
		switch {
		case nest.Quote && nest.Opens:
			r.fill(text.Box{X: x, Y: gap, Width: 3, Height: r.height - gap}, s.Colors.Line)
		case nest.Quote:
			r.fill(text.Box{X: x, Width: 3, Height: r.height}, s.Colors.Line)
		case nest.Opens && r.from == 0:
			n.mark(s, r, depth, x)
		}
		x += indentOf(nest) * squeeze
	}
	return r
}

// mark draws the bullet, number or box of a list item.
func (n *nested) mark(s *sheet, r *row, depth int, x float32) {
	nest, middle := n.nests[depth], r.firstMiddle()
	switch {
	case nest.Task && nest.Done:
		r.icon(iconChecked, s.Colors.Done, x+2, middle, 15)
	case nest.Task:
		r.icon(iconUnchecked, s.Colors.Muted, x+2, middle, 15)
	case nest.Number != "":
		style := n.style
		style.Color = s.Colors.Muted
		number := s.word(nest.Number, style)
		r.put(number, x+indentOf(nest)-number.Width-7, middle-number.Height/2, unselectable)
	default:
		hollow := false
		for _, outer := range n.nests[:depth] {
			if !outer.Quote {
				hollow = !hollow
			}
		}
		bullet := text.Box{X: x + 7, Y: float32(int(middle)) - 2, Width: 6, Height: 6}
		r.shapes = append(r.shapes, shape{box: bullet, color: s.Colors.Muted, radius: 3, outline: hollow})
	}
}

// write copies an item's marker too when the selection starts before it.
func (n *nested) write(out *strings.Builder, from, to int) {
	if from < 0 || from == 0 && to >= n.size() {
		for _, nest := range n.nests {
			out.WriteString(markerOf(nest))
		}
	}
	n.Block.write(out, from, to)
}

func markerOf(nest markdown.Nest) string {
	switch {
	case nest.Quote:
		return ""
	case !nest.Opens:
		return "  "
	case nest.Task && nest.Done:
		return "- [x] "
	case nest.Task:
		return "- [ ] "
	case nest.Number != "":
		return nest.Number + " "
	default:
		return "- "
	}
}
