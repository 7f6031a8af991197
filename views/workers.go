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
