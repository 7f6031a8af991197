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

// labelKeys holds the keys of the names that Orca's own adapters give to modes, in English.
var labelKeys = map[string]string{
	"Read-only":       "composer.readOnly",
	"Workspace write": "composer.workspaceWrite",
	"Auto-review":     "composer.autoReview",
}

// Mode returns a permission mode's name and description: the agent's own, or else those of its access.
func (w *Words) Mode(mode chat.Mode) (name, note string) {
	if keys, known := accessKeys[mode.Access]; known {
		name, note = w.Text(keys.name), w.Text(keys.note)
	}
	if key, known := labelKeys[mode.Label]; known {
		mode.Label = w.Text(key)
	}
	return cmp.Or(mode.Label, name, mode.ID), cmp.Or(mode.Description, note)
}
