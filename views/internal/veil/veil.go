// Package veil stands in for a status that can't be shown as true: one from a
// host that is out of reach, or one that only a newer Orca knows. A veiled
// summary has no status, so nothing is called working and no card is offered.
package veil

import (
	"orca/chat"
	"orca/i18n"
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

// A veiled summary's Trouble has one of these reasons, which no host sends.
const (
	unreached chat.Reason = "veil.unreached" // Name is the host
	strange   chat.Reason = "veil.strange"
)

// Unreached returns a summary as it is to be shown while its host is out of reach.
func Unreached(s chat.Summary, host string) chat.Summary {
	s.Checkout = nil
	return draw(s, &chat.Refusal{Reason: unreached, Facts: chat.Facts{Name: host}})
}

// Understood returns a summary with nothing in it that this build would take for idle or done by default.
func Understood(s chat.Summary) chat.Summary {
	switch s.Verdict {
	case "", chat.Completed, chat.Failed, chat.Stopped, chat.Interrupted:
	default:
		s.Verdict = chat.Unconfirmed
	}
	switch s.Status {
	case "", chat.Idle, chat.Working, chat.Waiting:
		return s
	default:
		return draw(s, &chat.Refusal{Reason: strange})
	}
}

func draw(s chat.Summary, why *chat.Refusal) chat.Summary {
	s.Status, s.Stopping, s.Doing, s.Cards, s.Trouble = "", false, nil, nil, why
	return s
}

// Mark returns the shape of a veiled summary, and none for any other.
func Mark(s chat.Summary) paint.Icon {
	switch {
	case s.Trouble == nil:
		return ""
	case s.Trouble.Reason == unreached:
		return look.IconUnreached
	case s.Trouble.Reason == strange:
		return look.IconUnknown
	default:
		return ""
	}
}

// Covers reports whether a summary is veiled.
func Covers(s chat.Summary) bool { return Mark(s) != "" }

// Lost reports whether a summary is veiled for want of its host.
func Lost(s chat.Summary) bool { return Mark(s) == look.IconUnreached }

// Says words a veiled summary.
func Says(words *i18n.Words, s chat.Summary) string {
	if s.Trouble.Reason == unreached {
		return words.Fill("reach.lost", i18n.Args{"Host": s.Trouble.Facts.Name})
	}
	return words.Text("reach.unknown")
}
