package app

import (
	"log/slog"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
)

// catchUp hands the host what it is owed, if it can store it: the sends before the drafts that they clear.
func (d *desktop) catchUp(storing bool) {
	if storing && !d.storing {
		d.readBlindDrafts()
	}
	if d.storing = storing; !storing {
		return
	}
	doubts, unchecked := d.doubts, d.unchecked
	d.doubts, d.unchecked = nil, nil
	for _, send := range doubts {
		d.command(send.Chat, func(refusal *chat.Refusal) {
			if refusal != nil && worthRepeating(refusal) {
				d.doubts = append(d.doubts, send)
			} else {
				d.conclude(send, refusal)
			}
		}, func() error { return d.host.Send(d.commands, send.Chat, send.ClientID, send.Content) })
	}
	for _, sendAgain := range unchecked {
		sendAgain()
	}
	d.saveUnsaved()
}

// worthRepeating is true of a refusal that says nothing about the request.
func worthRepeating(refusal *chat.Refusal) bool {
	return refusal.Code == chat.CodeStorage || api.Disconnected(refusal)
}

// takeUpOutbox goes on with what the last run left. No composer knows of those
// sends, so their text leaves the draft now, and returns if it is refused.
func (d *desktop) takeUpOutbox() {
	d.outbox.undraft()
	left := d.outbox.copy()
	for id, held := range left.Drafts {
		d.drafts[id] = draft{content: held.Content, blind: held.Blind, unsaved: !held.Blind}
	}
	for _, send := range left.Sends {
		d.doubts = append(d.doubts, doubt{send, func(refusal *chat.Refusal) {
			if refusal != nil {
				d.content.Unsent(send.Chat, send.Content, refusal)
			}
		}})
	}
}

// writeOutbox is not for the UI thread. A failure is told once, and the words still go to the host.
func (d *desktop) writeOutbox() {
	err := d.outbox.write()
	if d.outboxFails.Swap(err != nil) || err == nil {
		return
	}
	slog.Warn("write "+outboxFile, "error", err)
	d.ui.post(func() { d.content.Tell(d.words.Fill("hosts.unkept", i18n.Args{"Detail": err.Error()})) })
}
