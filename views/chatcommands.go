package views

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
)

func (w *Window) turnCommands() []command {
	open, _ := w.list.Chat(w.shown)
	settled := w.shown != "" && !w.expecting
	noCard := open.Status != chat.Waiting || !settled
	return []command{
		{key: allowKey, icon: look.IconCheck, chords: []*desktop.CustomShortcut{control.AllowChord}, run: func() { w.pane.Allow() }, off: noCard},
		{key: denyKey, icon: look.IconClose, chords: []*desktop.CustomShortcut{control.DenyChord}, run: func() { w.pane.Deny() }, off: noCard},
		{key: stopKey, icon: look.IconStop, run: w.stop, off: open.Status != chat.Working && open.Status != chat.Waiting},
		{key: "views.continue", icon: iconResume, chords: chords(mod, fyne.KeyR), run: w.continueChat, off: !settled || !w.pane.Interrupted()},
		{key: "views.followUps", icon: look.IconClock, chords: chords(mod, fyne.KeyU), run: func() { w.pane.Queue().Focus() }, off: !settled || open.FollowUps == 0, divided: true},
		{key: "views.resume", icon: iconResume, chords: chords(modShift, fyne.KeyR), run: w.resumeQueue, off: !settled || !open.Paused},
	}
}

func (w *Window) chatCommands(id chat.ID) []command {
	summary, listed := w.list.Chat(id)
	record, pin, unread := summary.Record, "views.pin", "views.markUnread"
	if record.Pinned {
		pin = "views.unpin"
	}
	if record.Unread {
		unread = "views.markRead"
	}
	commands := []command{
		{key: "views.rename", icon: look.IconPencil, run: func() { w.rename(record) }, divided: true},
		{key: pin, icon: look.IconPin, run: func() { w.chats.Pin(id, !record.Pinned, w.report(id)) }},
		{key: unread, icon: look.IconChat, run: func() { w.markUnread(id, !record.Unread) }},
		{key: "views.reveal", icon: look.IconFolder, run: func() { w.desktop.RevealFolder(record.Dir) }},
		{key: "views.close", icon: look.IconClose, chords: chords(mod, fyne.KeyW), run: func() { w.closeChat(record) }, divided: true},
		{key: "views.delete", icon: iconDelete, run: func() { w.deleteChat(record) }},
	}
	for i := range commands {
		commands[i].off = !listed
		if id != w.state.Chat { // a chord acts on the open chat
			commands[i].chords = nil
		}
	}
	return commands
}
