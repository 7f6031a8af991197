package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestCannotSaveKeepsTheTextAndClearsByItself(t *testing.T) {
	r := newRig(t, idle("a"))
	r.refusal = chat.Refuse(chat.CannotSave, chat.Facts{})
	r.typeText("hello")
	r.key(fyne.KeyReturn)
	r.content.Apply(chat.Statuses{Trouble: r.refusal})
	if r.wantComposer("a", "hello"); !r.Says("Orca can’t save") {
		t.Errorf("the window says %q", r.Texts())
	}
	r.apply()
	if r.wantComposer("a", "hello"); r.Says(r.Kit.Words.Refusal(r.refusal)) {
		t.Errorf("the window still says %q", r.Texts())
	}
}

func TestDamageInOneChatOffersRecoveryAndAsksFirst(t *testing.T) {
	r := newRig(t, idle("a"))
	r.watcher.Failed(chat.Refuse(chat.JournalCorrupt, chat.Facts{Path: "/profile/journal.db"}))
	r.Click("Show the file")
	r.Click("Recover…")
	r.key(fyne.KeyReturn)
	r.wantAsked("reveal /profile")

	r.Click("Recover…")
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.Click("Recovering…")
	r.wantComposer("a", "")
	if r.wantAsked("recover"); !r.Says("aside.db") || r.Says("can’t be loaded") || r.Says("Show the file") {
		t.Errorf("the window says %q", r.Texts())
	}
}

func TestTryAgainReloadsTheChat(t *testing.T) {
	r, trouble := newRig(t, idle("a")), chat.Refuse(chat.JournalUnavailable, chat.Facts{})
	r.content.Apply(chat.Statuses{Trouble: trouble})
	r.watcher.Failed(trouble)
	r.Click("Try again")
	r.wantComposer("a", "")
	if r.wantAsked("reload"); r.Says("can’t be loaded") {
		t.Errorf("the window says %q", r.Texts())
	}
}
