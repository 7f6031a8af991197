// Package markdown turns GitHub-flavoured Markdown into a flat list of blocks.
//
// A text is first split into sections of bounded size, and a section is parsed
// only when it is asked for. So neither a long reply nor a growing one is ever
// parsed whole. Raw HTML is text, an image is a link, and a line break in a
// paragraph is kept.
package markdown

import "strings"

// Kind says what a block is.
type Kind int

// The kinds of block. Each comment names the fields that the kind uses.
const (
	Paragraph Kind = iota // Inline
	Heading               // Inline, Level
	Code                  // Text, Language
	Table                 // Rows, Aligns
	Rule
)

// Block is one leaf of a document, with the lists and quotes around it.
type Block struct {
	Kind Kind
	Inline
	Level    int
	Language string
	// Rows starts with the header, unless the table continues from an earlier
	// section. A row may have fewer cells than there are Aligns.
	Rows   [][]Inline
	Aligns []Align
	// Nests are the containers of the block, outermost first.
	Nests []Nest
}

// edges returns the block's first and last texts.
func (b *Block) edges() (first, last *Inline) {
	if len(b.Rows) == 0 {
		return &b.Inline, &b.Inline
	}
	cells := b.Rows[len(b.Rows)-1]
	return &b.Rows[0][0], &cells[len(cells)-1]
}

// Nest is a quote or a list item around a block.
type Nest struct {
	Quote bool
	// Opens marks the container's first block, which carries an item's marker.
	Opens bool
	// Number is "3." in an ordered list, and empty for a bullet.
	Number string
	// Digits is the length of the longest number in the list.
	Digits     int
	Task, Done bool
}

// Align is how a table's column is aligned.
type Align int

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Inline is text without its markup.
type Inline struct {
	Text string
	// Marks are in order and don't overlap. Plain text has none.
	Marks []Mark
}

// trim takes a prefix and a suffix off the text, where it has them.
func (in *Inline) trim(prefix, suffix string) {
	rest := strings.TrimPrefix(in.Text, prefix)
	cut := len(in.Text) - len(rest)
	in.Text = strings.TrimSuffix(rest, suffix)
	for i := range in.Marks {
		mark := &in.Marks[i]
		mark.From, mark.To = min(max(mark.From-cut, 0), len(in.Text)), min(max(mark.To-cut, 0), len(in.Text))
	}
}

// Mark styles the bytes From <= i < To of a text.
type Mark struct {
	From, To int
	Style
}

// Style is what markup says about a stretch of text.
type Style struct {
	Bold, Italic, Strike, Code bool
	Link                       string
}
