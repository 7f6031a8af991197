package editor

import (
	"bytes"
	"strings"

	"orca/views/internal/text"
)

// spareRoom is the least gap that a buffer grows by.
const spareRoom = 4096

// buffer holds bytes with a gap at the last edit, so that typing moves nothing.
type buffer struct {
	data        []byte
	gap, gapEnd int
	revision    int // counts edits
}

func (b *buffer) len() int { return len(b.data) - (b.gapEnd - b.gap) }

// halves returns the parts of a range that lie before and after the gap.
func (b *buffer) halves(from, to int) (before, after []byte) {
	return b.data[min(from, b.gap):min(to, b.gap)], b.data[b.gapEnd:][max(from-b.gap, 0):max(to-b.gap, 0)]
}

func (b *buffer) slice(from, to int) string {
	before, after := b.halves(from, to)
	var s strings.Builder
	s.Grow(to - from)
	s.Write(before)
	s.Write(after)
	return s.String()
}

func (b *buffer) replace(from, to int, with string) {
	b.revision++
	length := b.len() - (to - from) + len(with)
	if length > len(b.data) || len(b.data) > 4*(length+spareRoom) {
		head, tail := b.slice(0, from), b.slice(to, b.len())
		b.data = make([]byte, length+length/4+spareRoom)
		b.gap, b.gapEnd = copy(b.data, head), len(b.data)-len(tail)
		copy(b.data[b.gapEnd:], tail)
	} else {
		b.moveGap(to)
		b.gap = from
	}
	b.gap += copy(b.data[b.gap:], with)
}

func (b *buffer) moveGap(to int) {
	end := to + b.gapEnd - b.gap
	if to < b.gap {
		copy(b.data[end:], b.data[to:b.gap])
	} else {
		copy(b.data[b.gap:], b.data[b.gapEnd:end])
	}
	b.gap, b.gapEnd = to, end
}

// lineStart returns where the line that holds offset starts, or floor if that is nearer.
func (b *buffer) lineStart(offset, floor int) int {
	before, after := b.halves(floor, offset)
	if i := bytes.LastIndexByte(after, '\n'); i >= 0 {
		return floor + len(before) + i + 1
	}
	return floor + bytes.LastIndexByte(before, '\n') + 1
}

// lineEnd returns where the text of the line that holds offset ends and where
// the next line starts. If no "\n" comes before ceiling, both are ceiling.
func (b *buffer) lineEnd(offset, ceiling int) (end, next int) {
	before, after := b.halves(offset, ceiling)
	i := bytes.IndexByte(before, '\n')
	if i < 0 {
		if i = bytes.IndexByte(after, '\n'); i < 0 {
			return ceiling, ceiling
		}
		i += len(before)
	}
	end, next = offset+i, offset+i+1
	if end > 0 && b.slice(end-1, end) == "\r" {
		end--
	}
	return end, next
}

// around returns the text near offset, and where that starts.
func (b *buffer) around(offset int) (s string, base int) {
	base = max(0, offset-text.MaxParagraph)
	return b.slice(base, min(b.len(), offset+text.MaxParagraph)), base
}

func (b *buffer) nextGrapheme(offset int) int {
	s, base := b.around(offset)
	return base + text.NextGrapheme(s, offset-base)
}

func (b *buffer) previousGrapheme(offset int) int {
	s, base := b.around(offset)
	return base + text.PreviousGrapheme(s, offset-base)
}

// graphemeStart returns the last boundary at or before offset.
func (b *buffer) graphemeStart(offset int) int {
	if offset >= b.len() {
		return b.len()
	}
	s, base := b.around(offset)
	return base + text.PreviousGrapheme(s, offset-base+1)
}

// wordAt returns the word, spaces or punctuation around the byte at offset.
func (b *buffer) wordAt(offset int) (from, to int) {
	s, base := b.around(offset)
	from, to = text.WordAt(s, offset-base)
	return b.graphemeStart(base + from), b.graphemeStart(base + to)
}

// blank reports whether a range holds only spaces and tabs.
func (b *buffer) blank(from, to int) bool {
	return strings.Trim(b.slice(from, to), " \t\u00a0\u3000") == ""
}
