package views

import (
	"slices"

	"orca/chat"
)

func (w *Window) inView(id chat.ID) bool {
	return id == w.state.Chat && id != w.keptUnread && !w.behind
}

func (w *Window) markRead() {
	if summary, _ := w.list.Chat(w.state.Chat); summary.Unread && w.inView(summary.ID) && w.reached() {
		w.chats.MarkUnread(summary.ID, false, unheeded)
	}
}

// readInView marks the chat in view as read, and returns the summaries as they
// will then be, so that its row doesn't flash bold.
func (w *Window) readInView(changed []chat.Summary) []chat.Summary {
	if i := slices.IndexFunc(changed, func(s chat.Summary) bool { return s.Unread && w.inView(s.ID) }); i >= 0 && w.reached() {
		changed = slices.Clone(changed)
		changed[i].Unread = false
		w.chats.MarkUnread(changed[i].ID, false, unheeded)
	}
	return changed
}

func (w *Window) markUnread(id chat.ID, unread bool) {
	if unread && id == w.state.Chat {
		w.keptUnread = id
	}
	w.chats.MarkUnread(id, unread, w.report(id))
}
