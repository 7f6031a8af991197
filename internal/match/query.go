// Package match says what a typed text matches, so that the index, the
// snippets and the highlights in the window agree. Matching ignores case,
// accents, normal form, width and a terminal's escapes.
package match

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"orca/chat"
)

// Query is a typed text, ready to match. The zero Query matches nothing.
type Query struct {
	typed    []string // folded
	words    []string // the same, each once and the longest first
	anywhere bool
}

// Words matches each word of a text where a word, or a part of a name, starts.
// Punctuation is matched as it is typed.
func Words(text string) Query {
	typed := strings.Fields(fold(text).text)
	words := slices.Clone(typed)
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return Query{typed: typed, words: slices.Compact(words)}
}

// Substring matches a text as a whole, anywhere within a line.
func Substring(text string) Query {
	whole := strings.ReplaceAll(fold(text).text, "\n", " ")
	if strings.TrimSpace(whole) == "" {
		return Query{}
	}
	return Query{words: []string{whole}, anywhere: true}
}

// Empty reports whether there is nothing to look for.
func (q Query) Empty() bool { return len(q.words) == 0 }

// Leads returns what to show of a text that matches, the best first: the words
// side by side as they were typed, or else the longest.
func (q Query) Leads() []Query {
	if len(q.typed) < 2 {
		return []Query{q}
	}
	return []Query{{words: []string{strings.Join(q.typed, " ")}}, {words: q.words[:1]}}
}

// In returns the parts of a text that match, in order and with no overlap.
func (q Query) In(text string) []chat.Span {
	if q.Empty() {
		return nil
	}
	f := fold(text)
	var spans []chat.Span
	for _, word := range q.words {
		for span := range q.places(word, f) {
			spans = append(spans, f.origin(span))
		}
	}
	slices.SortFunc(spans, func(a, b chat.Span) int { return a.From - b.From })
	joined := spans[:0]
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span.From < joined[last].To {
			joined[last].To = max(joined[last].To, span.To)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// places yields where one of the query's words is in a folded text.
func (q Query) places(word string, f folded) iter.Seq[chat.Span] {
	return func(yield func(chat.Span) bool) {
		for from := 0; ; {
			i := strings.Index(f.text[from:], word)
			if i < 0 {
				return
			}
			if from += i; !q.anywhere && !f.startsAt(from) {
				from++
				continue
			}
			if !yield(chat.Span{From: from, To: from + len(word)}) {
				return
			}
			from += len(word)
		}
	}
}

// first returns the first place of a word among some texts.
func (q Query) first(word string, texts []folded) (index int, span chat.Span, found bool) {
	for i, f := range texts {
		for span := range q.places(word, f) {
			return i, f.origin(span), true
		}
	}
	return 0, span, false
}
