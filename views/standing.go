package views

import (
	"cmp"

	"orca/i18n"
)

// name is what the host is called in a sentence.
func (l Link) name() string { return cmp.Or(l.Machine, "orca serve") }

func (l Link) says(words *i18n.Words) string {
	switch args := (i18n.Args{"Host": l.name()}); l.State {
	case Connecting:
		return words.Fill("reach.connecting", args)
	case Lost:
		return words.Fill("reach.lost", args)
	default:
		return ""
	}
}
