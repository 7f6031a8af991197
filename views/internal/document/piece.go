package document

import (
	"strings"
	"unicode/utf8"

	"orca/views/internal/text"
)

// stride is the distance between the places where a long line is cut.
const stride = text.MaxParagraph

// piece is one row's worth of a text: a line, or part of a long one.
type piece struct {
	from, to int // without the line break
	next     int // where the next piece starts
	cut      bool
}

// pieceAt returns the piece that holds an offset, which may be len(s). It
// looks only at the text nearby: a line is cut near each multiple of stride
// that ends a whole stride without a break.
func pieceAt(s string, offset int) piece {
	floor, ceiling := max(offset-3*stride, 0), min(offset+3*stride, len(s))
	p := piece{from: floor + strings.LastIndexByte(s[floor:offset], '\n') + 1, to: ceiling}
	if i := strings.IndexByte(s[offset:ceiling], '\n'); i >= 0 {
		p.to = offset + i
	}
	p.next = p.to + 1
	start, end := p.from, p.to
	for mark := (offset/stride - 1) * stride; mark < end; mark += stride {
		if mark-stride < start {
			continue
		}
		p.cut = true
		if at := cutBefore(s, mark); at <= offset {
			p.from = at
		} else {
			p.to, p.next = at, at
			break
		}
	}
	return p
}

// longestEscape is the longest terminal escape that a cut never splits.
const longestEscape = 48

func cutBefore(s string, mark int) int {
	start := mark - stride
	for back := 1; back < utf8.UTFMax && start > 0 && !utf8.RuneStart(s[start]); back++ {
		start--
	}
	at := start + text.Cut(s[start:])
	near := max(at-longestEscape, start+1)
	if i := strings.LastIndexByte(s[near:at], '\x1b'); i >= 0 {
		return near + i
	}
	return at
}

// of returns the piece's text, without the first half of a CRLF.
func (p piece) of(s string) string { return strings.TrimSuffix(s[p.from:p.to], "\r") }
