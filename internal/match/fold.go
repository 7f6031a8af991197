package match

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"orca/chat"
)

// folded is a text without its case, accents, widths, invisible characters and
// terminal escapes. Its only white space is ' ' and '\n'.
type folded struct {
	text string
	// humps are where the later parts of camelCase names start, in order.
	humps []int
	// edits are where the text and its source differ in shape, in order.
	edits []edit
}

type edit struct{ folded, source chat.Span }

// longestName is how far into a word humps count. What is longer is encoded data.
const longestName = 64

func fold(source string) folded {
	var f folded
	out := make([]byte, 0, len(source))
	known := map[string]string{}
	for i := 0; i < len(source); {
		if source[i] < utf8.RuneSelf && source[i] != escape {
			before := len(out)
			out = f.appendASCII(out, source[i:])
			i += len(out) - before
			continue
		}
		plain, size := foldNext(source[i:], known)
		if len(plain) != size || plain[0] < utf8.RuneSelf {
			f.edits = append(f.edits, edit{chat.Span{From: len(out), To: len(out) + len(plain)}, chat.Span{From: i, To: i + size}})
		}
		out, i = append(out, plain...), i+size
	}
	f.text = string(out)
	return f
}

// appendASCII folds the ASCII that s starts with, up to any escape.
func (f *folded) appendASCII(out []byte, s string) []byte {
	for i := 0; i < len(s) && s[i] < utf8.RuneSelf && s[i] != escape; i++ {
		if isUpper(s[i]) && isEarlyInWord(s, i) && isHump(s, i) {
			f.humps = append(f.humps, len(out))
		}
		out = append(out, foldedASCII[s[i]])
	}
	return out
}

// isEarlyInWord is true from a word's second letter to the end of the longest name.
func isEarlyInWord(s string, i int) bool {
	start := i
	for start > 0 && i-start < longestName && isAlphanumeric(s[start-1]) {
		start--
	}
	return start < i && i-start < longestName
}

// isHump reports whether a capital inside a word starts a part, as in aName and HTTPServer.
func isHump(s string, i int) bool {
	return !isUpper(s[i-1]) || i+1 < len(s) && isLower(s[i+1])
}

func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || '0' <= c && c <= '9' }

var foldedASCII = func() (table [utf8.RuneSelf]byte) {
	for c := range table {
		if table[c] = byte(unicode.ToLower(rune(c))); unicode.IsControl(rune(c)) && c != '\n' {
			table[c] = ' '
		}
	}
	return table
}()

// foldNext folds the escape, or the character with its marks, that s starts with.
func foldNext(s string, known map[string]string) (plain string, size int) {
	if s[0] == escape {
		return "", escapeLength(s)
	}
	r, size := utf8.DecodeRuneInString(s)
	switch next, _ := utf8.DecodeRuneInString(s[size:]); {
	case isIdeograph(r) || isSyllable(r) && (next < utf8.RuneSelf || isSyllable(next) || isIdeograph(next)): // common, and never changed
		return s[:size], size
	case r == utf8.RuneError:
		return "\uFFFD", size
	}
	size = norm.NFKC.NextBoundaryInString(s, true)
	plain, found := known[s[:size]]
	if !found {
		plain = norm.NFC.String(strings.Map(bare, ligatures.Replace(cases.Fold().String(norm.NFKD.String(s[:size])))))
		known[s[:size]] = plain
	}
	return plain, size
}

func isIdeograph(r rune) bool { return '\u4e00' <= r && r <= '\u9fff' }

// isSyllable is true of whole kana and Hangul, and the stops between them.
func isSyllable(r rune) bool {
	return 'ぁ' <= r && r <= 'ゖ' || 'ァ' <= r && r <= 'ー' || '가' <= r && r <= '힣' || r == '、' || r == '。'
}

// ligatures are what readers take for accented or joined letters, and Unicode doesn't.
var ligatures = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i", "œ", "oe", "æ", "ae", "’", "'", "‘", "'", "“", `"`, "”", `"`)

// accents are the marks that writers leave out. Others make another letter, as
// in が and the vowels of Indic scripts, or another sign, as in ≠.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x0337, Stride: 1}, {Lo: 0x0339, Hi: 0x036f, Stride: 1},
	{Lo: 0x0591, Hi: 0x05bd, Stride: 1}, {Lo: 0x05c1, Hi: 0x05c2, Stride: 1}, // Hebrew points
	{Lo: 0x064b, Hi: 0x065f, Stride: 1}, // Arabic vowels
	{Lo: 0x1ab0, Hi: 0x1aff, Stride: 1}, {Lo: 0x1dc0, Hi: 0x1dff, Stride: 1},
}}

func bare(r rune) rune {
	switch {
	case unicode.In(r, accents, unicode.Cf, unicode.Variation_Selector):
		return -1
	case unicode.IsSpace(r) || unicode.IsControl(r):
		return ' '
	default:
		return r
	}
}

const escape = '\x1b'

// escapeLength measures the colour, cursor move or link that s starts with.
func escapeLength(s string) int {
	const longest = 512
	s = s[:min(len(s), longest)]
	switch {
	case strings.HasPrefix(s, "\x1b["):
		if end := 2 + strings.IndexFunc(s[2:], func(r rune) bool { return r < ' ' || r > '?' }); end >= 2 && '@' <= s[end] && s[end] <= '~' {
			return end + 1
		}
	case strings.HasPrefix(s, "\x1b]"):
		if end := 2 + strings.IndexAny(s[2:], "\a\x1b\n"); end >= 2 {
			return end
		}
	case strings.HasPrefix(s, "\x1b\\"):
		return 2
	}
	return 1
}

// origin returns the part of the source that a part of the folded text came from.
func (f folded) origin(span chat.Span) chat.Span {
	from, within := f.sourceOf(span.From)
	if within != nil {
		from = within.source.From
	}
	to, within := f.sourceOf(span.To)
	if within != nil {
		to = within.source.To
	}
	return chat.Span{From: from, To: to}
}

// sourceOf returns an offset's place in the source, or else the edit that it divides.
func (f folded) sourceOf(offset int) (source int, within *edit) {
	next := sort.Search(len(f.edits), func(i int) bool { return f.edits[i].folded.To > offset })
	switch {
	case next < len(f.edits) && f.edits[next].folded.From < offset:
		return 0, &f.edits[next]
	case next == 0:
		return offset, nil
	default:
		last := f.edits[next-1]
		return last.source.To + offset - last.folded.To, nil
	}
}
