package app

import (
	"log/slog"

	"orca/chat"
)

// draft returns the text last typed in a chat in this run, or else the stored one.
func (d *desktop) draft(id chat.ID, stored string) string {
	if typed, known := d.drafts[id]; known {
		return typed
	}
	return stored
}

// saveDraft keeps the text in memory too, which is what the window gets back
// while storage is failing or this save is still on its way.
func (d *desktop) saveDraft(id chat.ID, text string) {
	if kept, known := d.drafts[id]; known && kept == text && !d.unsaved[id] {
		return
	}
	d.drafts[id] = text
	delete(d.unsaved, id)
	d.command(id, func(refusal *chat.Refusal) {
		if refusal != nil && refusal.Code == chat.CodeStorage {
			slog.Warn("save a draft", "chat", id, "error", refusal)
			d.unsaved[id] = true
		}
	}, func() error { return d.host.SaveDraft(d.commands, id, text) })
}

// saveUnsaved tries again with the drafts that storage refused.
func (d *desktop) saveUnsaved() {
	for id := range d.unsaved {
		d.saveDraft(id, d.drafts[id])
	}
}
