package app

import (
	"log/slog"

	"orca/chat"
)

// draft is a chat's unsent text as this run knows it. The window gets it back
// from here while storage is failing or a save is still on its way.
type draft struct {
	text    string
	unsaved bool // storage refused it
	// blind says that the stored draft couldn't be read, so this one must not replace it.
	blind bool
}

// openDraft returns the text for a chat that is being opened, given the result
// of reading its stored draft.
func (d *desktop) openDraft(id chat.ID, stored string, read bool) string {
	kept, known := d.drafts[id]
	switch {
	case !known:
		d.drafts[id] = draft{text: stored, blind: !read}
	case kept.blind && read:
		d.drafts[id] = draft{text: stored}
		d.saveDraft(id, joined(stored, kept.text))
	}
	return d.drafts[id].text
}

func joined(stored, typed string) string {
	if stored == "" || typed == "" {
		return stored + typed
	}
	return stored + "\n\n" + typed
}

func (d *desktop) saveDraft(id chat.ID, text string) {
	kept := d.drafts[id]
	d.drafts[id] = draft{text: text, blind: kept.blind}
	if kept.blind || kept == (draft{text: text}) {
		return
	}
	d.command(id, func(refusal *chat.Refusal) {
		if refusal != nil && refusal.Code == chat.CodeStorage {
			slog.Warn("save a draft", "chat", id, "error", refusal)
			d.drafts[id] = draft{text: d.drafts[id].text, unsaved: true}
		}
	}, func() error { return d.host.SaveDraft(d.commands, id, chat.Content{Text: text}) })
}

// saveUnsaved tries again with the drafts that storage refused.
func (d *desktop) saveUnsaved() {
	for id, kept := range d.drafts {
		if kept.unsaved {
			d.saveDraft(id, kept.text)
		}
	}
}

// saveLast is the last try, as the window goes, for every draft that isn't stored.
func (d *desktop) saveLast() {
	d.content.SaveDraft()
	d.saveUnsaved()
	for id, kept := range d.drafts {
		if !kept.blind || kept.text == "" {
			continue
		}
		d.lanes.run(id, func() {
			stored, err := d.host.Draft(d.commands, id)
			if err == nil {
				stored.Text = joined(stored.Text, kept.text)
				err = d.host.SaveDraft(d.commands, id, stored)
			}
			if err != nil {
				slog.Warn("save a draft", "chat", id, "error", err)
			}
		})
	}
}
