package match

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// Counter counts a [Substring] in one text after another. ASCII, which is most
// of any history, costs it no allocation. It is for one goroutine.
type Counter struct {
	query  Query
	wanted []byte
	pieces [][]byte // of wanted, which JSON writes as they are
	plain  []byte   // the last text that was flattened
}

// NewCounter returns a counter of a text, which must not make an empty [Substring].
func NewCounter(text string) *Counter {
	query := Substring(text)
	wanted := []byte(query.words[0])
	return &Counter{query: query, wanted: wanted, pieces: bytes.FieldsFunc(wanted, mayBeEscaped)}
}

func mayBeEscaped(r rune) bool { return r == ' ' || r == '"' || r == '\\' }

// Count returns how many parts [Query.In] finds in a text.
func (c *Counter) Count(text string) (count int) {
	if c.plain = flatten(c.plain, text); isFlat(c.plain) {
		return bytes.Count(c.plain, c.wanted)
	}
	rest := c.plain
	for line := range strings.Lines(text) { // neither a match nor an escape goes past a line's end
		if isFlat(rest[:len(line)]) {
			count += bytes.Count(rest[:len(line)], c.wanted)
		} else {
			count += len(c.query.In(line))
		}
		rest = rest[len(line):]
	}
	return count
}

// MayBeIn is false only if no string of a JSON text can match. It is several
// times quicker than decoding.
func (c *Counter) MayBeIn(json []byte) bool {
	if bytes.Contains(json, []byte(`\u`)) { // which may stand for anything
		return true
	}
	if c.plain = flatten(c.plain, json); !isFlat(c.plain) {
		c.plain = append(c.plain[:0], fold(string(json)).text...)
	}
	for _, piece := range c.pieces {
		if !bytes.Contains(c.plain, piece) {
			return false
		}
	}
	return true
}

// uneven stands for a byte that can't be folded by itself.
const uneven = 0xff

var flattened = func() (table [256]byte) {
	for c := range table {
		if table[c] = uneven; c < utf8.RuneSelf && c != escape {
			table[c] = foldedASCII[c]
		}
	}
	return table
}()

// flatten folds a text byte for byte, into a buffer that it may replace.
func flatten[T string | []byte](buffer []byte, text T) []byte {
	if cap(buffer) < len(text) {
		buffer = make([]byte, len(text))
	}
	buffer = buffer[:len(text)]
	for i := range buffer {
		buffer[i] = flattened[text[i]]
	}
	return buffer
}

func isFlat(text []byte) bool { return bytes.IndexByte(text, uneven) < 0 }
