package views

import (
	"fmt"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestAChatAtItsLimitOffersToContinueThen(t *testing.T) {
	r := newRig(t, idle("a"))
	now := time.Date(2030, 1, 2, 13, 0, 0, 0, time.Local)
	r.content.pane.Now = func() time.Time { return now }
	limited := with(idle("a"), func(s *chat.Summary) {
		s.Verdict, s.Trouble = chat.Failed, chat.Refuse(chat.RateLimited, chat.Facts{Until: now.Add(2 * time.Hour)})
	})
	wantSaid := func(words string) {
		t.Helper()
		if !r.Says(words) {
			t.Fatalf("%q is not among %q", words, r.Texts())
		}
	}
	r.apply(limited)
	wantSaid("Usage limit resets at 3:00 PM")
	r.Click("Continue then")
	later := &chat.Later{At: now.Add(121 * time.Minute), Text: "Continue from where you were interrupted."}
	r.wantAsked(fmt.Sprint("later a ", later))

	r.apply(with(limited, func(s *chat.Summary) { s.Later = later }))
	wantSaid("Continues by itself at 3:01 PM")
	r.Click("Cancel")
	r.wantAsked("later a <nil>")

	now = now.Add(3 * time.Hour)
	r.apply(limited)
	wantSaid("The usage limit has reset")
	r.chord(mod, fyne.KeyR)
	r.wantAsked("send a " + later.Text)
}

func TestALimitWithNoResetTimeOffersToContinue(t *testing.T) {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) {
		s.Verdict, s.Trouble = chat.Failed, chat.Refuse(chat.RateLimited, chat.Facts{})
	}))
	r.Click("Continue")
	r.wantAsked("send a Continue from where you were interrupted.")
}
