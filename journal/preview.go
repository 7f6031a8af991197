package journal

import (
	"slices"
	"strings"

	"orca/chat"
)

// previewBytes bounds each long text of an item that rides along with a page.
const previewBytes = 16 << 10

// preview shortens what tools and tasks produced. What people and models said
// stays whole, and so does a card until it is answered: nobody should approve
// what they can't see.
func preview(item chat.Item) (short chat.Item, clipped bool) {
	if item.State == chat.Pending {
		return item, false
	}
	clip := func(text *string) {
		if len(*text) > previewBytes {
			*text, clipped = headAndTail(*text), true
		}
	}
	if item.Kind == chat.KindTool || item.Kind == chat.KindSubagent || item.Kind == chat.KindTask {
		clip(&item.Text)
	}
	if item.Tool != nil {
		item.Tool = new(*item.Tool)
		item.Tool.Changes = slices.Clone(item.Tool.Changes)
		clip(&item.Tool.Subject)
		clip(&item.Tool.Input)
		for i := range item.Tool.Changes {
			clip(&item.Tool.Changes[i].Patch)
		}
	}
	item.Clipped = clipped
	return item, clipped
}

const gapLine = "\n" + chat.Gap + "\n"

// headAndTail cuts at line ends where there are any.
func headAndTail(text string) string {
	const kept = previewBytes / 4
	head, tail := text[:kept], text[len(text)-kept:]
	if before, _, cutBefore := strings.Cut(text[:kept+len(gapLine)], gapLine); cutBefore {
		head = before
	} else if i := strings.LastIndexByte(head, '\n'); i > 0 {
		head = head[:i]
	}
	if _, rest, _ := strings.Cut(tail, "\n"); rest != "" {
		tail = rest
	}
	return strings.ToValidUTF8(head+gapLine+tail, "")
}
