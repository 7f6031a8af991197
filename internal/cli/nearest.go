package cli

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"orca/i18n"
)

// nearest returns the known name that a mistyped one most likely meant, or "".
func nearest(typed string, known []string) (near string) {
	const mostSlips, longestName = 2, 100
	typed = strings.ToLower(typed)
	if len(typed) < 2 || len(typed) > longestName {
		return ""
	}
	best := min(mostSlips, len(typed)/2) + 1
	for _, name := range known {
		lower := strings.ToLower(name)
		slips := levenshtein.ComputeDistance(typed, lower)
		if strings.HasPrefix(lower, typed) || strings.HasPrefix(typed, lower) {
			slips = min(slips, 1)
		}
		if slips < best {
			near, best = name, slips
		}
	}
	return near
}

// among adds the nearest of the known names to a failure, or else all of them.
func (f *failure) among(typed string, known []string) *failure {
	own := f.words
	f.words = func(words *i18n.Words) []string {
		if near := nearest(typed, known); near != "" {
			return append(own(words), words.Fill("cli.didYouMean", i18n.Args{"Near": near}))
		}
		return append(own(words), words.Fill("cli.oneOf", i18n.Args{"Names": strings.Join(known, ", ")}))
	}
	return f
}
