package document

import (
	"strings"

	"orca/chat"
	"orca/views/internal/look"
)

// View is a scrolling document with no background or padding of its own.
// Long lines of code wrap, so that nothing hides beyond its edge.
type View struct {
	Reader
	// Reveal spells out invisible characters in what is set from now on.
	Reveal bool
}

// Part is one thing in a View: Markdown, Code in a Language, Plain text, or
// Changes to files as seen from Dir.
type Part struct {
	Markdown, Code, Language, Plain string
	Changes                         []chat.Change
	Dir                             string
}

// NewView returns an empty view.
func NewView(kit *look.Kit) *View {
	v := &View{}
	v.Init(v, kit, Behaviour{})
	return v
}

// SetCode shows one part.
func (v *View) SetCode(code, language string) { v.SetParts(Part{Code: code, Language: language}) }

// SetParts shows parts one beneath the other, from the top.
func (v *View) SetParts(parts ...Part) {
	var blocks []Block
	content := Content{To: Last, Block: func(i int) Block { return blocks[i] }}
	add := func(block Block, source string) {
		if len(blocks) > 0 {
			block = Apart(block, 8)
		}
		blocks = append(blocks, block)
		content.Highest++
		content.Entries = append(content.Entries, Entry{content.Highest, content.Highest, Guess(source)})
	}
	kit := v.sheet.Kit
	for _, part := range parts {
		switch {
		case part.Markdown != "":
			add(NewMarkdown(kit.Body()).Set(v.shown(part.Markdown), false), part.Markdown)
		case part.Code != "":
			add(Code(v.shown(part.Code), part.Language), part.Code)
		case part.Plain != "":
			add(Literal(v.shown(part.Plain), kit.Body()), part.Plain)
		}
		for _, change := range part.Changes {
			add(v.change(change, part.Dir), change.Patch)
		}
	}
	v.Reset(Anchor{})
	v.SetContent(content)
}

// SetLines shows blocks of one line each, from the top.
func (v *View) SetLines(lines []Block) {
	content := Content{To: Last, Block: func(i int) Block { return lines[i] }}
	for range lines {
		content.Highest++
		content.Entries = append(content.Entries, Entry{content.Highest, content.Highest, LineHeight})
	}
	v.Reset(Anchor{})
	v.SetContent(content)
}

// change is a file's card. A path too long for its heading is repeated whole.
func (v *View) change(change chat.Change, dir string) Block {
	const fits = 48
	kit := v.sheet.Kit
	change.Path = v.shown(Relative(change.Path, dir))
	var parts []Block
	if len(change.Path) > fits || strings.Contains(change.Path, "\n") {
		parts = append(parts, Padded(Literal(change.Path, kit.Code())))
	}
	if change.Patch != "" {
		parts = append(parts, Diff(v.shown(change.Patch), change.Path))
	}
	return Card(FileHeading(kit, change, ""), parts...)
}

func (v *View) shown(s string) string {
	if v.Reveal {
		return Revealed(s)
	}
	return s
}

// HeightFor returns the height of the content at a width, up to a limit.
func (v *View) HeightFor(width, limit float32) float32 {
	if len(v.content.Entries) == 0 {
		return 0
	}
	v.sheet.beginFrame()
	f := v.flow(max(width, narrowest))
	rows := f.downward([]placed{f.rowAt(0, 0)}, limit)
	return min(rows[len(rows)-1].bottom(), limit)
}

// Guess returns roughly how tall a text is, from its length and its beginning.
func Guess(source string) float32 {
	const perLine, line = 110, 21
	sample := source[:min(len(source), 1<<10)]
	lines := float32(strings.Count(sample, "\n")) + float32(len(sample))/perLine
	return line * (1 + lines*float32(len(source))/float32(max(len(sample), 1)))
}
