package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
)

// Comment is the user's words about some lines of a file.
type Comment struct {
	Path string `json:"path"`
	Anchor
	// Quote is the lines as they were shown, each after its sign.
	Quote string `json:"quote"`
	Text  string `json:"text"`
	// SentAs is the client id of a message with these very words, which the host may have stored.
	SentAs string `json:"sentAs,omitempty"`
}

// comment is a Comment, and where it lies in the diff on show.
type comment struct {
	Comment
	patch       *document.Patch // in which it was last looked for
	first, last int
	found       bool
}

// A quote of more lines than these keeps its two ends.
const quotedHead, quotedTail = 30, 10

// newComment returns a blank comment on some lines of a file, or nil if none
// of them is code. It is about the old side if they remove and don't add.
func newComment(f *file, picked []int) *comment {
	lines := f.patch.Lines
	has := func(sign byte) bool {
		return slices.ContainsFunc(picked, func(i int) bool { return lines[i].Sign == sign })
	}
	old := has(document.Removed) && !has(document.Added)
	own := slices.DeleteFunc(slices.Clone(picked), func(i int) bool { return numberOf(lines[i], old) == 0 })
	if len(own) == 0 {
		return nil
	}
	var quote []string
	for n, i := range picked {
		switch line := lines[i]; {
		case n > quotedHead && n < len(picked)-quotedTail:
		case line.Sign == document.Hunk || n == quotedHead && n < len(picked)-quotedTail:
			quote = append(quote, chat.Gap)
		case len(line.Text) > 4*longestRemembered:
			quote = append(quote, string(line.Sign)+strings.ToValidUTF8(line.Text[:4*longestRemembered], "")+chat.Gap)
		default:
			quote = append(quote, string(line.Sign)+line.Text)
		}
	}
	first, last := own[0], own[len(own)-1]
	return &comment{
		Comment: Comment{Path: f.Path, Anchor: anchorOf(lines, old, first, last, len(own)), Quote: strings.Join(quote, "\n")},
		patch:   f.patch, first: first, last: last, found: true,
	}
}

func (c *comment) blank() bool { return strings.TrimSpace(c.Text) == "" }

// locate looks for the comment's lines in a patch, which is nil if its file isn't on show.
func (c *comment) locate(patch *document.Patch) {
	if patch == nil {
		c.patch, c.found = nil, false
	} else if patch != c.patch {
		c.patch = patch
		c.first, c.last, c.found = c.find(patch)
	}
}

// covers reports whether the comment is about a line of its patch. One on the
// new side may begin with the lines that were replaced.
func (c *comment) covers(line int) bool {
	if !c.found || line == document.NoLine || line > c.last {
		return false
	}
	first := c.first
	for signed := range strings.Lines(c.Quote) {
		if c.Old || signed[0] != document.Removed || first == 0 || c.patch.Lines[first-1].Sign != document.Removed {
			break
		}
		first--
	}
	return first <= line
}

// numbers returns those that its lines have now, or else had.
func (c *comment) numbers() (from, to int) {
	if !c.found {
		return c.From, c.To
	}
	return numberOf(c.patch.Lines[c.first], c.Old), numberOf(c.patch.Lines[c.last], c.Old)
}

// lines says which lines it is about, and on which side.
func (c *comment) lines(words *i18n.Words) string {
	from, to := c.numbers()
	key := "review.newLine"
	switch {
	case c.Old && from != to:
		key = "review.oldLines"
	case c.Old:
		key = "review.oldLine"
	case from != to:
		key = "review.newLines"
	}
	return words.Fill(key, i18n.Args{"From": strconv.Itoa(from), "To": strconv.Itoa(to)})
}

// message puts comments into words for the agent, in the order of the diff.
func message(words *i18n.Words, comments []*comment) string {
	slices.SortStableFunc(comments, func(a, b *comment) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.From-b.From) })
	parts := []string{words.Text("review.lead")}
	for _, c := range comments {
		path := c.Path
		if strings.ContainsFunc(path, func(r rune) bool { return !strconv.IsPrint(r) }) {
			path = strconv.Quote(path)
		}
		where := path + " · " + c.lines(words)
		parts = append(parts, strings.Join([]string{where, quoted(c.Quote), words.Text("review.commentLead") + " " + strings.TrimSpace(c.Text)}, "\n"))
	}
	return strings.Join(parts, "\n\n")
}

// quoted marks every line, so that nothing in them can pass for the user's words.
func quoted(lines string) string { return "> " + quoteBreaks.Replace(strings.TrimRight(lines, "\r\n")) }

var quoteBreaks = strings.NewReplacer("\r\n", "\n> ", "\n", "\n> ", "\r", "\n> ", "\u2028", "\n> ", "\u2029", "\n> ")
