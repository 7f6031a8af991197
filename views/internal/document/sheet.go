package document

import (
	"hash/maphash"
	"net/url"
	"strings"

	"orca/chat"
	"orca/internal/match"
	"orca/views/internal/highlight"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// sheet is what blocks are laid out with. Rows are made anew for every frame,
// and the sheet keeps the costly part of them, which is their paragraphs.
type sheet struct {
	*look.Kit
	// wrap breaks long lines of code instead of scrolling them.
	wrap        bool
	highlighter *highlight.Highlighter // nil when there is no background
	openLink    func(*url.URL)
	openPath    func(path string, line int)
	copyText    func(string) (copied bool)
	// copied is the listing whose button was just pressed.
	copied *listingHeading

	seed          maphash.Seed
	recent, older map[uint64]*paragraph
	recentBytes   int // of text
}

// paragraph is laid-out text that remembers what it says.
type paragraph struct {
	*text.Paragraph
	text string
	// marked is what the query markedFor matches.
	marked    []chat.Span
	markedFor *match.Query
}

// The least that outlives its frame is so many paragraphs, or so much text. A
// byte takes 64 once it is laid out, and a growing paragraph is a new one each time.
const generation, generationBytes = 256, 16 << 10

// beginFrame forgets the paragraphs that have been out of use for a while.
func (s *sheet) beginFrame() {
	if s.recent == nil || len(s.recent) > generation || s.recentBytes > generationBytes {
		s.older, s.recent, s.recentBytes = s.recent, map[uint64]*paragraph{}, 0
	}
}

func (s *sheet) layout(spans []text.Span, options text.Options) *paragraph {
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	maphash.WriteComparable(&hash, options)
	for _, span := range spans {
		maphash.WriteComparable(&hash, span)
	}
	key := hash.Sum64()
	p := s.recent[key]
	if p == nil {
		if p = s.older[key]; p == nil {
			p = &paragraph{Paragraph: s.Text.Layout(spans, options), text: joined(spans)}
		}
		s.recent[key] = p
		s.recentBytes += len(p.text)
	}
	return p
}

// word lays out a short text on one line.
func (s *sheet) word(word string, style text.Style) *paragraph {
	return s.layout([]text.Span{{Text: word, Style: style}}, text.Options{})
}

func joined(spans []text.Span) string {
	var all strings.Builder
	for _, span := range spans {
		all.WriteString(span.Text)
	}
	return all.String()
}
