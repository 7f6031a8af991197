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

// Restorable reports whether an item is a message before which the files were recorded.
func Restorable(item chat.Item) bool { return item.Kind == chat.KindMessage && item.Checkpoint != 0 }

// Checkpoints reports whether what is loaded has a message to restore the files to, and a restore to undo.
func (t *Transcript) Checkpoints() (messages, restores bool) {
	for i := range t.items {
		if item := &t.items[i]; item.Checkpoint != 0 {
			messages, restores = messages || item.Kind == chat.KindMessage, restores || item.Kind == chat.KindNote
		}
	}
	return messages, restores
}

// waysBack returns what a message offers. A chat that works can only be forked.
func (t *Transcript) waysBack(item *chat.Item) (ways []document.Action) {
	words, message := t.kit.Words, *item
	idle, rewinds := t.status.Status == chat.Idle, t.can.Rewind && Rewindable(message)
	if idle && Restorable(message) {
		ways = append(ways, document.Action{Icon: look.IconHistory, Name: words.Text("checkpoints.restoreHere"), OnTap: func() { call(t.OnRestore, message) }})
	}
	if rewinds {
		ways = append(ways, document.Action{Icon: IconFork, Name: words.Text("transcript.fork"), OnTap: func() { call(t.OnFork, message) }})
	}
	if rewinds && idle {
		ways = append(ways, document.Action{Icon: look.IconPencil, Name: words.Text("transcript.rewind"), OnTap: func() { call(t.OnRewind, message) }})
	}
	return ways
}

// restoreNote tells of a restore, and offers to undo it.
func (t *Transcript) restoreNote(item *chat.Item) document.Block {
	colors, note := t.kit.Colors, *item
	icon, iconColor, ink := look.IconHistory, colors.Muted, colors.Muted
	if note.Cause.Code != chat.CodeNotice {
		icon, iconColor, ink = look.IconWarning, colors.Attention, colors.Text
	}
	block := t.refusal(note.Cause, ink)
	if !note.Open() && t.status.Status == chat.Idle {
		undo := document.Buttons{{Label: t.kit.Words.Text("checkpoints.undoNote"), OnTap: func() { call(t.OnRestore, note) }}}
		block = document.Stack(block, document.Inset(undo, document.Margins{Top: 6}))
	}
	return document.Beside(icon, iconColor, block)
}

func (t *Transcript) waysBackMenu(item *chat.Item) []*fyne.MenuItem {
	var menu []*fyne.MenuItem
	for _, way := range t.waysBack(item) {
		menu = append(menu, fyne.NewMenuItem(way.Name, way.OnTap))
	}
	return menu
}
