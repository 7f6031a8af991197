package views

import (
	"slices"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/describe"
	"orca/views/internal/prompt"
)

// askToClose asks first if the chat has work under way, which Undo couldn't bring back.
func (w *Window) askToClose(record chat.Record) {
	if summary, _ := w.list.Chat(record.ID); summary.Status != chat.Working && summary.Status != chat.Waiting && summary.Doing == nil {
		w.closeChat(record)
		return
	}
	prompt.Close(w.kit, w.window.Canvas(), describe.Name(w.kit.Words, record), func() { w.closeChat(record) })
}

func (w *Window) closeChat(record chat.Record) {
	w.saveDraft()
	w.forgetClosed(record.ID)
	w.closed = append(w.closed, record.ID)
	message := w.kit.Words.Fill("views.closedChat", i18n.Args{"Name": describe.Name(w.kit.Words, record)})
	w.toastWithUndo(message, func() { w.reopen(record.ID) })
	w.chats.Close(record.ID, w.report(""))
}

func (w *Window) reopen(id chat.ID) {
	w.forgetClosed(id)
	w.removeToast()
	w.chats.Reopen(id, w.then("", func() { w.want(id) }))
}

// reopenLast reopens the chat last closed in this run, or else the one last written to.
func (w *Window) reopenLast() {
	if len(w.closed) > 0 {
		w.reopen(w.closed[len(w.closed)-1])
		return
	}
	w.withClosed(func(records []chat.Record) {
		if len(records) == 0 {
			w.Tell(w.kit.Words.Text("views.noneToReopen"))
			return
		}
		w.reopen(records[0].ID)
	})
}

func (w *Window) withClosed(use func([]chat.Record)) {
	w.chats.Closed(func(records []chat.Record, refusal *chat.Refusal) {
		w.then("", func() { use(records) })(refusal)
	})
}

func (w *Window) deleteChat(record chat.Record, gone func()) {
	prompt.Delete(w.kit, w.window.Canvas(), describe.Name(w.kit.Words, record), func() {
		w.chats.Delete(record.ID, w.then("", func() {
			w.changes.desk.Forget(record.ID)
			w.forgetClosed(record.ID)
			gone()
		}))
	})
}

func (w *Window) forgetClosed(id chat.ID) {
	w.closed = slices.DeleteFunc(w.closed, func(other chat.ID) bool { return other == id })
}

// visit opens a chat that may have been closed since it was named.
func (w *Window) visit(id chat.ID) {
	if _, listed := w.list.Chat(id); listed {
		w.open(id)
	} else {
		w.reopen(id)
	}
}
