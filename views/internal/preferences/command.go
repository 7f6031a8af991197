package preferences

import (
	"strings"
	"unicode"
)

// splitCommand parts a typed command at spaces outside quotes, and reports
// whether every quote was closed. Unlike a shell it expands nothing and takes a
// backslash as it is, since Windows paths are full of them.
func splitCommand(line string) (words []string, closed bool) {
	var word strings.Builder
	var quote rune
	begun := false
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && isQuote(r):
			quote, begun = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			begun = true
		case begun:
			words, begun = append(words, word.String()), false
			word.Reset()
		}
	}
	return words, quote == 0
}

// joinCommand is the reverse of splitCommand.
func joinCommand(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case word != "" && !strings.ContainsFunc(word, func(r rune) bool { return isQuote(r) || unicode.IsSpace(r) }):
			quoted[i] = word
		case !strings.Contains(word, `"`):
			quoted[i] = `"` + word + `"`
		default:
			quoted[i] = `'` + strings.ReplaceAll(word, `'`, `'"'"'`) + `'`
		}
	}
	return strings.Join(quoted, " ")
}

func isQuote(r rune) bool { return r == '"' || r == '\'' }
