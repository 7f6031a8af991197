package chatfile

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
)

var errSyntax = errors.New("not JSON")

// splitter finds where JSON values begin and end. Unlike a json.Decoder it can
// pass over one that is too large or broken, and go on with the next.
type splitter struct {
	in   *bufio.Reader
	line int
	most int // bytes of one value
}

// peek returns the next byte that is no space or separator.
func (s *splitter) peek() (byte, error) {
	for {
		b, err := s.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case b == '\n':
			s.line++
		case !isSpace(b) && b != ',' && b != ':':
			return b, s.in.UnreadByte()
		}
	}
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }

// each calls element for each in a list or an object, with the splitter at its first byte.
func (s *splitter) each(opening, closing byte, element func() error) error {
	if b, err := s.peek(); err != nil {
		return err
	} else if b != opening {
		return errSyntax
	}
	_, _ = s.in.Discard(1) // it was peeked at
	for {
		b, err := s.peek()
		if err == nil && b == closing {
			_, err = s.in.Discard(1)
			return err
		}
		if err == nil {
			err = element()
		}
		if err != nil {
			return err
		}
	}
}

// members calls member for each of an object, with the splitter at its value.
func (s *splitter) members(member func(name string) error) error {
	return s.each('{', '}', func() error {
		var name string
		quoted, err := s.value(true)
		if err != nil {
			return err
		}
		if json.Unmarshal(quoted, &name) != nil {
			return errSyntax
		}
		return member(name)
	})
}

// value passes the next value, and returns it unless it isn't wanted or is too large.
// It may be broken. If the input ends within it, the error is io.EOF.
func (s *splitter) value(wanted bool) (value []byte, err error) {
	first, err := s.peek()
	if err != nil {
		return nil, err
	}
	extent := extent{first: first}
	for ended := false; !ended; {
		if _, err := s.in.Peek(1); err != nil {
			return nil, err
		}
		chunk, _ := s.in.Peek(s.in.Buffered())
		var n int
		n, ended = extent.advance(chunk)
		if wanted = wanted && len(value)+n <= s.most; wanted {
			value = append(value, chunk[:n]...)
		} else {
			value = nil
		}
		_, _ = s.in.Discard(n) // they are buffered
	}
	s.line += extent.lines
	return value, nil
}

// extent follows one value. Two things that JSON forbids end it early, as each means
// that a line was spoilt: a line's end within a string, and an object in a member's place.
type extent struct {
	first, last     byte // outside strings, and no spaces
	depth, lines    int
	quoted, escaped bool
}

// advance returns how much of a chunk belongs to the value, and whether that ends there.
func (e *extent) advance(chunk []byte) (n int, ended bool) {
	for i, b := range chunk {
		switch {
		case b == '\n' && e.quoted:
			return i, true
		case e.escaped:
			e.escaped = false
		case e.quoted:
			e.escaped, e.quoted = b == '\\', b != '"'
			if !e.quoted && e.depth == 0 {
				return i + 1, true
			}
		case e.endsBefore(b):
			return i, true
		case b == '\n':
			e.lines++
		case !isSpace(b):
			if e.take(b) {
				return i + 1, true
			}
		}
	}
	return len(chunk), false
}

func (e *extent) endsBefore(b byte) bool {
	if e.last == 0 {
		return false
	}
	if e.depth == 0 { // a number or a word
		return b == '\n' || b == ',' || b == ']' || b == '}'
	}
	return b == '{' && e.depth == 1 && e.first == '{' && e.last != ':'
}

func (e *extent) take(b byte) (ended bool) {
	if e.last = max(b, 1); e.first != '{' && e.first != '[' && e.first != '"' {
		return false
	}
	switch b {
	case '"':
		e.quoted = true
	case '{', '[':
		e.depth++
	case '}', ']':
		e.depth--
		return e.depth == 0
	}
	return false
}

func newSplitter(from io.Reader, most int) *splitter {
	return &splitter{in: bufio.NewReaderSize(from, 64<<10), line: 1, most: most}
}
