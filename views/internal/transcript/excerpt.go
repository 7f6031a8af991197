package transcript

import (
	"strings"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
)

// How much of a long text shows until it is opened.
const (
	headLines, tailLines = 3, 5
	diffLines            = 24
	// lineBytes is what a line is allowed on average.
	lineBytes = 160
)

// output is what a tool printed: its tail while it runs, then its head and
// tail, and all of it once opened.
func (t *Transcript) output(item *chat.Item) document.Block {
	all := trimEnd(item.Text)
	switch {
	case !isLong(all):
		return document.Terminal(all)
	case t.open(item):
		return document.Stack(document.Terminal(all), t.moreLine(item))
	case item.State == chat.Running:
		return document.Stack(t.moreLine(item), document.Terminal(lastLines(all, headLines+tailLines)))
	default:
		return document.Stack(document.Terminal(firstLines(all, headLines)), t.moreLine(item), document.Terminal(lastLines(all, tailLines)))
	}
}

func (t *Transcript) diff(item *chat.Item, change chat.Change) document.Block {
	patch := strings.TrimSuffix(change.Patch, "\n")
	if len(firstLines(patch, diffLines+4)) == len(patch) && !item.Clipped {
		return document.Diff(patch, change.Path)
	}
	if !t.open(item) {
		patch = firstLines(patch, diffLines)
	}
	return document.Stack(document.Diff(patch, change.Path), document.Inset(t.moreLine(item), document.Margins{Left: document.Padding, Bottom: 6}))
}

func (t *Transcript) moreLine(item *chat.Item) document.Block {
	line := &document.Line{
		Icon: look.IconMore, IconColor: t.kit.Colors.Accent, OnTap: t.flip(item), Aside: true,
		Words: t.small(t.kit.Words.Text("transcript.showAll"), t.kit.Colors.Accent),
	}
	if t.open(item) {
		line.Icon, line.Words[0].Text = iconChevronUp, t.kit.Words.Text("transcript.showLess")
		return line
	}
	return document.Elision(line, chat.Gap)
}

const iconChevronUp = `<path d="M6.5 14.5L12 9L17.5 14.5"/>`

func isLong(output string) bool {
	output = trimEnd(output)
	return len(firstLines(output, headLines+tailLines+2)) < len(output)
}

// trimEnd drops the blank lines that end a text, as far as a glance goes.
func trimEnd(s string) string {
	kept := max(len(s)-lineBytes, 0)
	return s[:kept+len(strings.TrimRight(s[kept:], " \r\n"))]
}

// firstLines returns up to count lines, and fewer if they are long.
func firstLines(s string, count int) string {
	if most := count * lineBytes; len(s) > most {
		s = strings.ToValidUTF8(s[:most], "")
	}
	end := 0
	for line := range strings.Lines(s) {
		if end, count = end+len(line), count-1; count == 0 {
			return strings.TrimSuffix(s[:end], "\n")
		}
	}
	return s
}

// lastLines returns up to count lines, and fewer if they are long. It starts
// at a line or an escape if it can, so that half of an escape is never shown.
func lastLines(s string, count int) string {
	s = trimEnd(s)
	if from := len(s) - count*lineBytes; from > 0 {
		s = s[from:]
		if i := strings.IndexAny(s, "\n\x1b"); i >= 0 {
			s = strings.TrimPrefix(s[i:], "\n")
		}
		s = strings.ToValidUTF8(s, "")
	}
	start := len(s)
	for ; count > 0 && start >= 0; count-- {
		start = strings.LastIndexByte(s[:start], '\n')
	}
	return s[start+1:]
}
