package views

import (
	"slices"

	"orca/chat"
)

// mostRead is how many chats that were open stay readable without their host.
const mostRead = 20

// readHistory is the part of a chat that was loaded when the user left it.
type readHistory struct {
	chat    chat.ID
	history *chat.History
}

// noteHistory is for the chat on show, as it is left.
func (w *Window) noteHistory() {
	if history := w.pane.History(); history != nil && w.shown != "" && !w.link.own() {
		others := slices.DeleteFunc(w.read, func(r readHistory) bool { return r.chat == w.shown })
		w.read = slices.Insert(others[:min(len(others), mostRead-1)], 0, readHistory{w.shown, history})
	}
}

// keepHistory shows what was last read of a chat that can't be read now.
func (w *Window) keepHistory() {
	var earlier *chat.History
	if i := slices.IndexFunc(w.read, func(r readHistory) bool { return r.chat == w.shown }); i >= 0 {
		earlier = w.read[i].history
	}
	w.pane.KeepHistory(earlier, w.state.Places[w.shown])
}
