package app

import (
	"log/slog"

	"orca/chat"
)

// draft is a chat's unsent message as this run knows it. The window gets it back
// from here while storage is failing or a save is still on its way.
type draft struct {
	content chat.Content
	unsaved bool // storage refused it, or the host wasn't reached
	// blind says that the stored draft couldn't be read, so this one must not replace it.
	blind bool
}

// openDraft returns the draft for a chat that is being opened, given the result
// of reading its stored draft.
func (d *desktop) openDraft(id chat.ID, stored chat.Content, read bool) chat.Content {
	kept, known := d.drafts[id]
	switch {
	case !known:
		d.drafts[id] = draft{content: stored, blind: !read}
	case kept.blind && read:
		d.drafts[id] = draft{content: stored, unsaved: d.outbox.holdsDraft(id)}
		d.saveDraft(id, stored.Join(kept.content))
	}
	return d.drafts[id].content
}

func (d *desktop) saveDraft(id chat.ID, content chat.Content) {
	kept := d.drafts[id]
	d.drafts[id] = draft{content: content, blind: kept.blind}
	switch {
	case !kept.unsaved && kept.content.Same(content):
	case kept.blind:
		d.holdDraft(id, heldDraft{content, true})
	default:
		d.storeDraft(id, content)
	}
}

// holdDraft keeps a draft on this machine, if the host is another process or was so before.
func (d *desktop) holdDraft(id chat.ID, held heldDraft) {
	if d.link != nil || d.outbox.holdsDraft(id) {
		d.outbox.holdDraft(id, held)
		d.lanes.run(outboxLane, d.writeOutbox)
	}
}

func (d *desktop) storeDraft(id chat.ID, content chat.Content) {
	d.holdDraft(id, heldDraft{Content: content})
	d.command(id, func(refusal *chat.Refusal) {
		if refusal == nil || !worthRepeating(refusal) {
			return
		}
		if refusal.Code == chat.CodeStorage {
			slog.Warn("save a draft", "chat", id, "error", refusal)
		}
		d.drafts[id] = draft{content: d.drafts[id].content, unsaved: true}
	}, func() error {
		if d.outbox.superseded(id, content) { // so that a slow link never falls behind the typing
			return nil
		}
		return d.handOverDraft(id, content)
	})
}

// handOverDraft is for a lane. The outbox is written first, so that a blind
// draft has left it by the time that the host has those words.
func (d *desktop) handOverDraft(id chat.ID, content chat.Content) error {
	d.writeOutbox()
	err := d.host.SaveDraft(d.commands, id, content)
	d.releaseDraft(id, content, err)
	return err
}

// releaseDraft is for a lane, after a save: the host has the draft, or has no such chat.
func (d *desktop) releaseDraft(id chat.ID, content chat.Content, err error) {
	if err == nil || chat.RefusalOf(err).Reason == chat.ChatNotFound {
		d.outbox.releaseDraft(id, content)
		d.lanes.run(outboxLane, d.writeOutbox)
	}
}

// readStored ends the blindness of a draft.
func (d *desktop) readStored(id chat.ID) {
	typed := d.drafts[id].content
	d.lanes.run(id, func() {
		stored, err := d.host.Draft(d.commands, id)
		if err != nil {
			d.releaseDraft(id, typed, err)
		}
		d.ui.post(func() { d.openDraft(id, stored, err == nil) })
	})
}

// readBlindDrafts leaves the open chat to its watch, which also tells the composer.
func (d *desktop) readBlindDrafts() {
	for id, kept := range d.drafts {
		if kept.blind && id != d.watched {
			d.readStored(id)
		}
	}
}

// addToDraft adds to the draft of any chat. It keeps to the limit of images,
// past which the draft couldn't be stored.
func (d *desktop) addToDraft(id chat.ID, content chat.Content) (all bool) {
	if _, known := d.drafts[id]; !known {
		d.drafts[id] = draft{blind: true}
		d.readStored(id)
	}
	joined := d.drafts[id].content.Join(content)
	if all = len(joined.Images) <= chat.MaxImages; !all {
		joined.Images = joined.Images[:chat.MaxImages]
	}
	d.saveDraft(id, joined)
	return all
}

func (d *desktop) takeFromDraft(id chat.ID, message chat.Content) {
	if rest, found := d.drafts[id].content.Without(message); found {
		d.saveDraft(id, rest)
	}
}

// saveUnsaved tries again with the drafts that the host doesn't have.
func (d *desktop) saveUnsaved() {
	for id, kept := range d.drafts {
		if kept.unsaved {
			d.saveDraft(id, kept.content)
		}
	}
}

// saveLast is the last try, as the window goes, for every draft that isn't stored.
func (d *desktop) saveLast() {
	d.content.SaveLast()
	d.saveUnsaved()
	d.saveBlind()
}

// saveBlind puts each blind draft after the stored one, without the UI thread.
func (d *desktop) saveBlind() {
	for id, kept := range d.drafts {
		if kept.blind && !kept.content.Empty() {
			d.lanes.run(id, func() {
				if err := d.appendToStored(id, kept.content); err != nil {
					slog.Warn("save a draft", "chat", id, "error", err)
				}
			})
		}
	}
}

// appendToStored holds the joined draft before the host gets it. If the answer
// is lost, the next run then saves the same again and appends nothing.
func (d *desktop) appendToStored(id chat.ID, typed chat.Content) error {
	stored, err := d.host.Draft(d.commands, id)
	if err != nil {
		d.releaseDraft(id, typed, err)
		return err
	}
	joined := stored.Join(typed)
	d.holdDraft(id, heldDraft{Content: joined})
	return d.handOverDraft(id, joined)
}
