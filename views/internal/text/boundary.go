package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// MaxParagraph is the most bytes worth laying out at once. Callers divide
// longer text with Cut and lay out only the pieces in view.
const MaxParagraph = 2048

const (
	// nearby is how far Cut goes back for a space.
	nearby = 256
	// reach is how far a boundary's context goes. A grapheme longer than this
	// is no writing, and may be divided.
	reach = 128
)

// Cut returns the length of the first piece of s: at most MaxParagraph, after a
// space if one is near, and between graphemes. Only an empty s gives 0.
func Cut(s string) int {
	if len(s) <= MaxParagraph {
		return len(s)
	}
	end := MaxParagraph
	if i := strings.LastIndexAny(s[end-nearby:end], " \n"); i >= 0 {
		end += i + 1 - nearby
	}
	return graphemeStart(s, end)
}

// NextGrapheme returns the first boundary after offset, or len(s).
func NextGrapheme(s string, offset int) int {
	if offset >= len(s) {
		return len(s)
	}
	_, to := graphemeAt(s, offset)
	return to
}

// PreviousGrapheme returns the last boundary before offset, or 0.
func PreviousGrapheme(s string, offset int) int {
	if offset <= 0 {
		return 0
	}
	return graphemeStart(s, offset-1)
}

func graphemeStart(s string, offset int) int {
	if offset >= len(s) {
		return len(s)
	}
	from, _ := graphemeAt(s, offset)
	return from
}

// graphemeAt returns the grapheme that holds the byte at offset.
func graphemeAt(s string, offset int) (from, to int) {
	plain := func(i int) bool { return i < 0 || i >= len(s) || s[i] < utf8.RuneSelf && s[i] != '\r' }
	if plain(offset-1) && plain(offset) && plain(offset+1) {
		return offset, offset + 1
	}
	from = contextStart(s, offset)
	for g := graphemesOf(s[from:min(len(s), offset+reach)]); g.Next(); from = to {
		if to = from + len(g.Value()); to > offset {
			break
		}
	}
	return from, to
}

// graphemesOf makes each invalid byte a grapheme of its own. It doesn't use
// typesetting's segmenter, which splits a joined emoji that follows another.
func graphemesOf(s string) *graphemes.Iterator[string] {
	if utf8.ValidString(s) {
		return graphemes.FromString(s)
	}
	valid := []byte(s)
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			valid[i] = 0
		}
	}
	return graphemes.FromString(string(valid))
}

// contextStart finds a place before offset from which boundaries come out right.
func contextStart(s string, offset int) int {
	from := max(0, offset-reach)
	for range utf8.UTFMax - 1 {
		if from > 0 && !utf8.RuneStart(s[from]) {
			from--
		}
	}
	// Flags are pairs, counted from the start of their run.
	for from > 0 && offset-from < 2*MaxParagraph {
		r, n := utf8.DecodeLastRuneInString(s[:from])
		if !unicode.Is(unicode.Regional_Indicator, r) {
			break
		}
		from -= n
	}
	return from
}

// kind is what the characters of one word have in common.
type kind int

const (
	alone kind = iota // a line ending or an emoji
	blank
	letter
	han
	hiragana
	katakana
	punctuation
)

// WordAt returns what a double click on the byte at offset selects: a word, a
// run of spaces or a run of punctuation. A word ends where CJK text changes
// script, and at most MaxParagraph bytes away.
func WordAt(s string, offset int) (from, to int) {
	if s == "" {
		return 0, 0
	}
	offset = min(max(offset, 0), len(s)-1)
	from, to = graphemeAt(s, offset)
	k := kindAt(s, from)
	if k == alone {
		return from, to
	}
	for from > 0 && offset-from < MaxParagraph {
		previous := PreviousGrapheme(s, from)
		if kindAt(s, previous) != k {
			break
		}
		from = previous
	}
	for to < len(s) && to-offset < MaxParagraph && kindAt(s, to) == k {
		to = NextGrapheme(s, to)
	}
	return from, to
}

func kindAt(s string, offset int) kind {
	r, n := utf8.DecodeRuneInString(s[offset:])
	switch {
	case r == '\n' || r == '\r' || isEmoji([]rune{r}):
		return alone
	case unicode.IsSpace(r):
		return blank
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return katakana
	case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_':
		return letter
	case r == '\'' || r == '’':
		before, _ := utf8.DecodeLastRuneInString(s[:offset])
		after, _ := utf8.DecodeRuneInString(s[offset+n:])
		if unicode.Is(unicode.Latin, before) && unicode.Is(unicode.Latin, after) {
			return letter
		}
	}
	return punctuation
}
