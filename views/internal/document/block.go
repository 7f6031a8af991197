// Package document lays blocks of prose, code, tables and diffs out as rows,
// and shows them in a widget that scrolls and selects.
//
// Nothing here measures a whole block. A block is a range of offsets that can
// give the row at any one of them, and a row is small. So a screen costs the
// same wherever it lies, in a text of any size.
package document

import (
	"sort"
	"strings"
)

// Block is a piece of a document. Its offsets stay true when it grows at its
// end or changes width, so they serve as places to scroll to and select from.
type Block interface {
	// size is the number of offsets, at least 1.
	size() int
	// row lays out the row that holds an offset.
	row(s *sheet, offset int, width float32) *row
	// write appends the text between two offsets, which may lie beyond the block.
	write(out *strings.Builder, from, to int)
	// texts visits all that can be selected, for a block whose offsets begin at start.
	texts(start int, visit visitor)
}

// Stack is blocks one beneath the other. It needs at least one.
func Stack(blocks ...Block) Block {
	if len(blocks) == 1 {
		return blocks[0]
	}
	ends := make([]int, len(blocks))
	total := 0
	for i, block := range blocks {
		total += block.size()
		ends[i] = total
	}
	return &stack{blocks, ends}
}

type stack struct {
	blocks []Block
	ends   []int
}

func (k *stack) size() int { return k.ends[len(k.ends)-1] }

func (k *stack) row(s *sheet, offset int, width float32) *row {
	i := sort.SearchInts(k.ends, offset+1)
	start := k.ends[i] - k.blocks[i].size()
	return k.blocks[i].row(s, offset-start, width).rebase(start)
}

func (k *stack) write(out *strings.Builder, from, to int) {
	for i, block := range k.blocks {
		if start := k.ends[i] - block.size(); start < to && from < k.ends[i] {
			block.write(out, from-start, to-start)
		}
	}
}

// Margins is the space around a block.
type Margins struct{ Top, Right, Bottom, Left float32 }

// Inset is a block with space around it.
func Inset(block Block, margins Margins) Block { return &inset{block, margins} }

type inset struct {
	Block
	Margins
}

func (n *inset) row(s *sheet, offset int, width float32) *row {
	r := n.Block.row(s, offset, max(width-n.Left-n.Right, narrowest))
	r.move(n.Left, 0)
	if r.from == 0 {
		r.move(0, n.Top)
	}
	if r.to == n.size() {
		r.height += n.Bottom
	}
	return r
}

// narrowest is the least width that a block is given, however deep it lies.
const narrowest = 48

// Apart is a block with a gap above it, which is copied as a blank line.
func Apart(block Block, gap float32) Block { return apart{Inset(block, Margins{Top: gap})} }

type apart struct{ Block }

func (a apart) write(out *strings.Builder, from, to int) {
	if from <= 0 && out.Len() > 0 && !strings.HasSuffix(out.String(), "\n\n") {
		out.WriteByte('\n')
	}
	a.Block.write(out, from, to)
}

// writeLine writes part of a text whose last offset stands for a line break.
func writeLine(out *strings.Builder, text string, from, to int) {
	out.WriteString(text[clamp(from, 0, len(text)):clamp(to, 0, len(text))])
	if from <= len(text) && len(text) < to {
		out.WriteByte('\n')
	}
}

func clamp[T int | float32 | float64](value, least, most T) T { return max(least, min(value, most)) }
