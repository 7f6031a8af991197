package describe

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Stripper drops the control sequences and characters, but for tabs and line
// ends, from a text that comes in pieces. No sequence reaches past its line.
type Stripper struct {
	parser *ansi.Parser
	kept   strings.Builder
}

// NewStripper returns one for a new text.
func NewStripper() *Stripper {
	s := &Stripper{parser: new(ansi.Parser)}
	s.parser.SetParamsSize(32)
	s.parser.SetDataSize(1) // what a sequence carries is of no use
	s.parser.SetHandler(ansi.Handler{Print: s.keep, Execute: func(control byte) { s.keep(rune(control)) }})
	return s
}

func (s *Stripper) keep(r rune) {
	if r == '\t' || !unicode.IsControl(r) {
		s.kept.WriteRune(r)
	}
}

// Strip returns what is kept of the next piece.
func (s *Stripper) Strip(piece string) string {
	s.kept.Reset()
	for _, b := range []byte(strings.ToValidUTF8(piece, "\uFFFD")) {
		if b == '\n' {
			s.parser.Reset()
			s.kept.WriteByte(b)
		} else {
			s.parser.Advance(b)
		}
	}
	return s.kept.String()
}

// Plain strips a whole text.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool {
		return r == unicode.ReplacementChar || r != '\n' && r != '\t' && unicode.IsControl(r)
	}) {
		return text
	}
	return NewStripper().Strip(text)
}

// OneLine is Plain with single spaces between the words.
func OneLine(text string) string { return strings.Join(strings.Fields(Plain(text)), " ") }

// Visible spells out the characters that could hide or reorder a part of a
// text. It is for what must be read exactly, such as a command to approve.
func Visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
