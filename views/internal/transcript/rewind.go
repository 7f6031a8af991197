package transcript

import (
	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

// IconFork is a line that branches.
const IconFork paint.Icon = `<circle cx="6" cy="5.5" r="2.5"/><circle cx="18" cy="5.5" r="2.5"/><circle cx="12" cy="18.5" r="2.5"/>` +
	`<path d="M6 8V9Q6 12 9 12H15Q18 12 18 9V8M12 12V16"/>`

// Rewindable reports whether an item is a message that began a turn.
func Rewindable(item chat.Item) bool {
	return item.Kind == chat.KindMessage && item.State == chat.Accepted && !item.Steers
}

// waysBack returns what a message offers. A chat that works can be forked, but not rewound.
func (t *Transcript) waysBack(item *chat.Item) []document.Action {
	if !t.can.Rewind || !Rewindable(*item) {
		return nil
	}
	words, message := t.kit.Words, *item
	ways := []document.Action{{Icon: IconFork, Name: words.Text("transcript.fork"), OnTap: func() { call(t.OnFork, message) }}}
	if t.status.Status == chat.Idle {
		ways = append(ways, document.Action{Icon: look.IconPencil, Name: words.Text("transcript.rewind"), OnTap: func() { call(t.OnRewind, message) }})
	}
	return ways
}

func (t *Transcript) waysBackMenu(item *chat.Item) []*fyne.MenuItem {
	var menu []*fyne.MenuItem
	for _, way := range t.waysBack(item) {
		menu = append(menu, fyne.NewMenuItem(way.Name, way.OnTap))
	}
	return menu
}
