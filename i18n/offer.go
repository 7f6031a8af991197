package i18n

import (
	"cmp"

	"orca/chat"
)

// accessKeys holds the keys of a mode's name and of its description.
var accessKeys = map[chat.Access]struct{ name, note string }{
	chat.Plans:     {"composer.plan", "composer.planNote"},
	chat.Refrains:  {"composer.refrain", "composer.refrainNote"},
	chat.AsksFirst: {"composer.ask", "composer.askNote"},
	chat.Edits:     {"composer.edit", "composer.editNote"},
	chat.Judges:    {"composer.judge", "composer.judgeNote"},
	chat.Unasked:   {"composer.anything", "composer.anythingNote"},
}

// Mode returns a permission mode's name and description: the agent's own, or else those of its access.
func (w *Words) Mode(mode chat.Mode) (name, note string) {
	if keys, known := accessKeys[mode.Access]; known {
		name, note = w.Text(keys.name), w.Text(keys.note)
	}
	return cmp.Or(mode.Label, name, mode.ID), cmp.Or(mode.Description, note)
}
