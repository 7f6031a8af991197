package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"orca/chat"
)

// How many bytes a snippet has on each side of its match.
const (
	snippetBefore = 40
	snippetAfter  = 140
)

// Snippet returns one line around the best match, if every word of the query
// is in one of the texts.
func (q Query) Snippet(texts ...string) (snippet string, found bool) {
	all := make([]folded, len(texts))
	for i, text := range texts {
		all[i] = fold(text)
	}
	for _, word := range q.words {
		if _, _, found = q.first(word, all); !found {
			break
		}
	}
	if !found {
		return "", false
	}
	for _, lead := range q.Leads() {
		if i, span, found := q.first(lead.words[0], all); found {
			return around(texts[i], span), true
		}
	}
	return "", false
}

// around starts at the match's line if that is near, and else at a word.
func around(text string, match chat.Span) string {
	from, to := max(match.From-snippetBefore, 0), min(match.To+snippetAfter, len(text))
	var before, after string
	if i := strings.LastIndexByte(text[from:match.From], '\n'); i >= 0 {
		from += i + 1
	} else if from > 0 {
		before, from = "…", from+max(strings.IndexAny(text[from:match.From], " \x1b"), 0)
	}
	for from < match.From && !utf8.RuneStart(text[from]) {
		from++
	}
	if to < len(text) {
		for after = "…"; to > match.To && !utf8.RuneStart(text[to]); {
			to--
		}
	}
	return before + oneLine(text[from:to]) + after
}

// oneLine drops escapes and what would reorder a line, and makes each run of blanks one space.
func oneLine(text string) string {
	var line strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == escape:
			size = escapeLength(text)
		case unicode.IsControl(r):
			line.WriteByte(' ')
		case !unicode.Is(unicode.Bidi_Control, r):
			line.WriteRune(r)
		}
		text = text[size:]
	}
	return strings.Join(strings.Fields(line.String()), " ")
}
