package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// mayBreak says whether a line may end between two texts, given what Unicode's rules say.
func mayBreak(before, after string, byUnicode bool) bool {
	return byUnicode && !endsInPrefix(before) && !inKoreanWord(before, after) && !beforeCounter(before, after) || startsPath(before, after)
}

// endsInPrefix reports whether s ends in the start of a flag or a path, which
// Unicode's rules would leave behind on a line of its own.
func endsInPrefix(s string) bool {
	for _, prefix := range [...]string{"-", "--", "/", "./", "../", "~/"} {
		if before, ok := strings.CutSuffix(s, prefix); ok && (before == "" || before[len(before)-1] == ' ') {
			return true
		}
	}
	return false
}

// startsPath reports whether a path starts between two texts. Unicode's rules
// never break before a slash or a dot, even after a space.
func startsPath(before, after string) bool {
	return strings.HasSuffix(before, " ") && len(after) > 1 && (after[0] == '/' || after[0] == '.') && after[1] != ' '
}

// inKoreanWord reports whether two texts meet inside a Korean word, which takes
// in the name or the bracket that a particle follows. Unicode's rules break
// after any syllable, but Korean is read by its spaces.
func inKoreanWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if isHangul(next) {
		return isWordly(last) || unicode.In(last, unicode.Pe, unicode.Pf) || last == '%'
	}
	return isHangul(last) && (isWordly(next) || next == '(')
}

func isHangul(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Hangul, r) }

func isWordly(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// beforeCounter reports whether a number is about to be parted from the Han
// character that says what it counts, as in "3 件".
func beforeCounter(before, after string) bool {
	number := strings.TrimSuffix(before, " ")
	if number == "" || number[len(number)-1] < '0' || number[len(number)-1] > '9' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(after)
	return unicode.Is(unicode.Han, next)
}
