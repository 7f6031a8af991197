package views

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"orca/chat"
	"orca/views/internal/transcript"
)

// contain, when deferred, has a panic in showing a chat fail that chat alone.
// The widgets are built anew, since they were left half-way through a change.
func (w *Window) contain(id chat.ID) {
	cause := recover()
	if cause == nil {
		return
	}
	slog.Error("show a chat", "chat", id, "cause", cause, "stack", string(debug.Stack()))
	draft := w.pane.Draft()
	w.saveDraft()
	w.chats.Watch("", chat.Range{}, Watcher{})
	delete(w.state.Places, id)
	w.build()
	w.sidebar.Select(id)
	summary, _ := w.list.Chat(id)
	w.pane.Open(summary, draft, transcript.Place{})
	w.pane.SetUnloadable(chat.Refuse(chat.InternalFault, chat.Facts{Detail: fmt.Sprint(cause)}))
	w.frame.show(w.pane)
	w.arrive()
}
