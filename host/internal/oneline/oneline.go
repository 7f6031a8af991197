// Package oneline shortens a text for a list.
package oneline

import "unicode"

// LongestName is how many characters a chat's name may have.
const LongestName = 200

// Of returns the start of a text as one line of about that many characters.
func Of(text string, runes int) string {
	var line []rune
	gap := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r) || unicode.IsControl(r):
			gap = len(line) > 0
		case len(line) >= runes:
			return string(line) + "…"
		case gap:
			line, gap = append(line, ' ', r), false
		default:
			line = append(line, r)
		}
	}
	return string(line)
}
