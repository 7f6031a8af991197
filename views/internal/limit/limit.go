// Package limit words a chat that has run into its account's usage limit.
package limit

import (
	"time"

	"orca/chat"
	"orca/i18n"
)

// Reached reports whether a limit ended an idle chat's last turn, and when it
// resets. That time is zero if the agent didn't say.
func Reached(s chat.Summary) (resets time.Time, reached bool) {
	if s.Status != chat.Idle || s.Trouble == nil || s.Trouble.Reason != chat.RateLimited {
		return resets, false
	}
	if resets = s.Trouble.Facts.Until; !resets.IsZero() {
		return resets, true
	}
	for _, allowance := range s.Limits {
		if allowance.Used >= 1 && allowance.Resets.After(resets) {
			resets = allowance.Resets
		}
	}
	return resets, true
}

// Says returns what an idle chat waits for, or nothing if that is no time.
func Says(words *i18n.Words, s chat.Summary, now time.Time) string {
	switch resets, _ := Reached(s); {
	case s.Status == chat.Idle && s.Later != nil:
		return words.Fill("sidebar.continues", i18n.Args{"When": words.When(s.Later.At, now)})
	case resets.IsZero():
		return ""
	case resets.After(now):
		return words.Fill("sidebar.limitResets", i18n.Args{"When": words.When(resets, now)})
	default:
		return words.Text("sidebar.limitOver")
	}
}
