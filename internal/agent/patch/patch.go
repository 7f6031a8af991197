// Package patch turns the text before and after an edit into a chat.Change.
package patch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"orca/chat"
)

const contextLines = 3

// Between compares two versions of a whole file. A last line without a line
// end is followed by diff's usual line that starts with a backslash.
func Between(path, before, after string) chat.Change {
	return compare(path, before, after, true)
}

// Excerpt compares two fragments whose place in the file is unknown.
func Excerpt(path, before, after string) chat.Change {
	if ended(before) != ended(after) { // else the line end is all that changed
		before, after = ended(before), ended(after)
	}
	return compare(path, before, after, false)
}

// FromUnified takes one file's unified diff, and drops its header.
func FromUnified(path, diff string) chat.Change {
	change := chat.Change{Path: path}
	if start := strings.Index("\n"+diff, "\n@@"); start >= 0 {
		change.Patch = diff[start:]
	}
	change.Added, change.Removed = strings.Count(change.Patch, "\n+"), strings.Count(change.Patch, "\n-")
	return change
}

func ended(fragment string) string {
	if fragment == "" || strings.HasSuffix(fragment, "\n") {
		return fragment
	}
	return fragment + "\n"
}

func compare(path, before, after string, numbered bool) chat.Change {
	p := printer{before: lines(before), after: lines(after), numbered: numbered}
	change := chat.Change{Path: path}
	edits := differences(p.before, p.after)
	start := 0
	for i, edit := range edits {
		change.Removed += edit.End - edit.Start
		change.Added += edit.ReplEnd - edit.ReplStart
		if i+1 == len(edits) || edits[i+1].Start-edit.End > 2*contextLines {
			p.hunk(edits[start : i+1])
			start = i + 1
		}
	}
	change.Patch = p.out.String()
	return change
}

func lines(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// printer writes hunks. The library's own takes quadratic time.
type printer struct {
	before, after []string
	numbered      bool
	out           strings.Builder
}

func (p *printer) hunk(edits []lcs.Diff) {
	first, last := edits[0], edits[len(edits)-1]
	lead, trail := min(contextLines, first.Start), min(contextLines, len(p.before)-last.End)
	if p.numbered {
		fmt.Fprintf(&p.out, "@@ -%s +%s ", span(first.Start-lead, last.End+trail), span(first.ReplStart-lead, last.ReplEnd+trail))
	}
	p.out.WriteString("@@\n")
	at := first.Start - lead
	for _, edit := range edits {
		p.print(' ', p.before[at:edit.Start])
		p.print('-', p.before[edit.Start:edit.End])
		p.print('+', p.after[edit.ReplStart:edit.ReplEnd])
		at = edit.End
	}
	p.print(' ', p.before[at:at+trail])
}

func (p *printer) print(sign byte, lines []string) {
	for _, line := range lines {
		p.out.WriteByte(sign)
		p.out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			p.out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// span words a range of lines. An empty one is named by the line before it.
func span(from, to int) string {
	if from == to {
		return fmt.Sprintf("%d,0", from)
	}
	return fmt.Sprintf("%d,%d", from+1, to-from)
}
