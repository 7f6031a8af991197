package views

import (
	"orca/chat"
	"orca/views/internal/sidebar"
)

// notify tells the desktop of chats that come to need the user, or to finish,
// out of view. It is given an update before the list is.
func (w *Window) notify(statuses chat.Statuses) {
	for _, id := range statuses.Removed {
		w.desktop.Withdraw(id)
	}
	for _, now := range statuses.Changed {
		before, _ := w.list.Chat(now.ID)
		switch {
		case before.Status == "": // what a start finds is no news
		case !w.inView(now.ID) && notable(before, now, w.settings.Notifications):
			w.desktop.Notify(now.ID, sidebar.Name(w.kit.Words, now.Record), w.sidebar.Says(now))
		case before.Status == chat.Waiting && now.Status != chat.Waiting, before.Unread && !now.Unread:
			w.desktop.Withdraw(now.ID)
		}
	}
}

// notable reports whether a change is worth a notification at that setting.
func notable(before, now chat.Summary, setting string) bool {
	// Updates are merged, so a short turn may show only as a later Since.
	moved := now.Status != before.Status || now.Since.After(before.Since) && now.Unread
	switch {
	case setting == "off" || !moved || now.Stopping || before.Stopping:
		return false
	case now.Status != chat.Idle:
		return now.Status == chat.Waiting
	case now.Trouble != nil:
		return now.Trouble.Reason != chat.StoppedFirst
	case !now.Unread:
		return false
	case now.Verdict == chat.Completed:
		return setting == "all" && (now.FollowUps == 0 || now.Paused)
	default:
		return now.Verdict == chat.Failed
	}
}

// Open shows a chat, as a click on its notification asks. A question that is
// being put to the user stays in front, over the chat that it is about.
func (w *Window) Open(id chat.ID) {
	if w.inSettings() {
		w.preferences.Sheet.Dismiss()
	}
	if _, listed := w.list.Chat(id); listed && !w.covered() {
		w.open(id)
	}
}
