package views

import (
	"orca/chat"
	"orca/views/internal/transcript"
)

func (w *Window) workersCommand(record chat.Record) command {
	key := "mail.switchOn"
	if record.Workers {
		key = "mail.switchOff"
	}
	return command{key: key, icon: transcript.IconWorkers, run: func() { w.setWorkers(record.ID, !record.Workers) }}
}

func (w *Window) parentCommand(record chat.Record) command {
	return onlyIf(record.Parent != "", command{key: parentKey, icon: transcript.IconWorkers, run: func() { w.visit(record.Parent) }})
}

func (w *Window) setWorkers(id chat.ID, on bool) { w.chats.SetWorkers(id, on, w.report(id)) }

// visit opens a chat that may have been closed since it was named.
func (w *Window) visit(id chat.ID) {
	if _, listed := w.list.Chat(id); listed {
		w.open(id)
	} else {
		w.reopen(id)
	}
}
