package app

import (
	"log/slog"

	"orca/chat"
)

// draft is a chat's unsent message as this run knows it. The window gets it back
// from here while storage is failing or a save is still on its way.
type draft struct {
	content chat.Content
	unsaved bool // storage refused it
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
		d.drafts[id] = draft{content: stored}
		d.saveDraft(id, stored.Join(kept.content))
	}
	return d.drafts[id].content
}

func (d *desktop) saveDraft(id chat.ID, content chat.Content) {
	kept := d.drafts[id]
	d.drafts[id] = draft{content: content, blind: kept.blind}
	if kept.blind || !kept.unsaved && kept.content.Same(content) {
		return
	}
	d.command(id, func(refusal *chat.Refusal) {
		if refusal != nil && refusal.Code == chat.CodeStorage {
			slog.Warn("save a draft", "chat", id, "error", refusal)
			d.drafts[id] = draft{content: d.drafts[id].content, unsaved: true}
		}
	}, func() error { return d.host.SaveDraft(d.commands, id, content) })
}

// addToDraft adds to the draft of any chat. It keeps to the limit of images,
// past which the draft couldn't be stored.
func (d *desktop) addToDraft(id chat.ID, content chat.Content) (all bool) {
	if _, known := d.drafts[id]; !known {
		d.drafts[id] = draft{blind: true}
		d.lanes.run(id, func() {
			stored, err := d.host.Draft(d.commands, id)
			d.ui.post(func() { d.openDraft(id, stored, err == nil) })
		})
	}
	joined := d.drafts[id].content.Join(content)
	if all = len(joined.Images) <= chat.MaxImages; !all {
		joined.Images = joined.Images[:chat.MaxImages]
	}
	d.saveDraft(id, joined)
	return all
}

// saveUnsaved tries again with the drafts that storage refused.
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
	for id, kept := range d.drafts {
		if !kept.blind || kept.content.Empty() {
			continue
		}
		d.lanes.run(id, func() {
			stored, err := d.host.Draft(d.commands, id)
			if err == nil {
				err = d.host.SaveDraft(d.commands, id, stored.Join(kept.content))
			}
			if err != nil {
				slog.Warn("save a draft", "chat", id, "error", err)
			}
		})
	}
}
