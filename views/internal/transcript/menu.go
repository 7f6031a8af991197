package transcript

import (
	"fyne.io/fyne/v2"

	"orca/chat"
)

// menuFor returns what a right click on an entry offers.
func (t *Transcript) menuFor(i int) []*fyne.MenuItem {
	if t.entries[i].item == nil || t.entries[i].run != nil && !t.entries[i].member {
		return nil
	}
	item, words := t.whole(t.entries[i].item), t.kit.Words
	var menu []*fyne.MenuItem
	offer := func(key, content string) {
		if content != "" {
			menu = append(menu, t.CopyItem(words.Text(key), content))
		}
	}
	if tool := toolOf(item); (tool.Action == chat.Read || tool.Action == chat.Edit) && tool.Subject != "" {
		menu = append(menu, fyne.NewMenuItem(words.Text("transcript.openFile"), func() { t.OpenPath(tool.Subject, 0) }))
	}
	switch {
	case item.Kind == chat.KindMessage:
		offer("transcript.copyMessage", item.Text)
		menu = append(menu, t.waysBackMenu(item)...)
	case item.Kind == chat.KindReply || item.Kind == chat.KindReasoning || item.Kind == chat.KindPlan || item.Kind == chat.KindMail:
		offer("transcript.copyMarkdown", item.Text)
	case item.Clipped: // a copy of the preview would pass for the whole
	case toolOf(item).Action == chat.Run:
		offer("transcript.copyCommand", item.Tool.Subject)
		fallthrough
	default:
		offer("transcript.copyOutput", item.Text)
	}
	return menu
}
