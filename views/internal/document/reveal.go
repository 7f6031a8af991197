package document

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Revealed returns s with each character that shows nothing, passes for a
// space or changes the direction of its neighbours spelled out, as ‹U+202E›.
func Revealed(s string) string {
	var out strings.Builder
	done := 0
	for i, r := range s {
		if ' ' <= r && r <= '~' || r == '\n' || r == '\t' {
			continue
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, "%s‹%02X›", s[done:i], s[i])
		case hidden(r):
			fmt.Fprintf(&out, "%s‹U+%04X›", s[done:i], r)
		default:
			continue
		}
		done = i + size
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}

func hidden(r rune) bool {
	const blankBraille = '\u2800'
	return r == blankBraille || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Z,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
