package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func unread(s *chat.Summary)  { s.Unread = true }
func waiting(s *chat.Summary) { s.Status = chat.Waiting }

func TestEachChatKeepsItsDraft(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"), idle("c"))
	r.typeText("for a")
	r.chord(fyne.KeyModifierControl, fyne.KeyTab)
	r.typeText("for b") // before the chat has loaded
	r.wantComposer("b", "for b")
	r.chord(mod, fyne.Key1)
	r.wantComposer("a", "for a")
	r.chord(fyne.KeyModifierControl|fyne.KeyModifierShift, fyne.KeyTab)
	r.wantComposer("c", "")
	r.typeText("for c")
	r.content.Tick(began)
	if r.drafts["b"].Text != "for b" || r.drafts["c"].Text != "for c" {
		t.Errorf("saved %v", r.drafts)
	}
}

func TestTurningBackBeforeAChatLoadsLosesNothing(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.typeText("one")
	r.chord(mod, fyne.Key2)
	r.chord(mod, fyne.Key1)
	r.typeText(" two")
	r.wantComposer("a", "one two")
}

func TestWaitingChatsComeBeforeUnreadOnes(t *testing.T) {
	r := newRig(t, idle("a"), with(idle("b"), unread), with(idle("c"), waiting), idle("d"))
	r.chord(mod, fyne.KeyJ)
	r.wantComposer("c", "")
	r.apply(idle("c"))
	r.chord(mod, fyne.KeyJ)
	r.wantComposer("b", "")
	r.apply(idle("b"))
	r.chord(mod, fyne.KeyJ)
	if !r.Says("No chat needs you") {
		t.Errorf("the window says %q", r.Texts())
	}
}

func TestOnlyTheChatInViewIsMarkedRead(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.apply(with(idle("a"), unread), with(idle("b"), unread))
	r.wantAsked("unread a false")

	r.content.SetBehind(true)
	r.apply(with(idle("a"), unread))
	r.wantAsked()
	r.content.SetBehind(false)
	r.chord(mod, fyne.Key2)
	r.wantAsked("unread a false", "unread b false")
}

func TestOpenChatStaysUnreadWhenMarkedSo(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.run("Mark as unread")
	r.apply(with(idle("a"), unread))
	r.chord(mod, fyne.Key2)
	r.wantAsked("unread a true")
	r.chord(mod, fyne.Key1)
	r.wantAsked("unread a false")
}

func TestEditsMadeBeforeAChatLoadsReachItsComposerAndSendNothing(t *testing.T) {
	r := newRig(t, idle("a"), with(idle("b"), waiting))
	fyne.CurrentApp().Clipboard().SetContent("pasted")
	r.chord(mod, fyne.Key2)
	r.key(fyne.KeyReturn)
	r.typeText("onex")
	r.key(fyne.KeyBackspace)
	r.key(fyne.KeyReturn)
	r.key(fyne.KeyEscape)
	r.Canvas().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutPaste{})
	r.wantComposer("b", "one\npasted")
	r.wantAsked()
}

func TestAChordThatShowsAPartOfAChatWaitsForItToLoad(t *testing.T) {
	r := newRig(t, idle("a"), checkedOut("b"))
	r.changed = map[chat.Scope][]chat.ChangedFile{chat.Uncommitted: {deliver}}
	r.chord(mod, fyne.Key2)
	r.chord(modShift, fyne.KeyD)
	if r.answer(); r.content.changes.pane.Chat() != "b" {
		t.Errorf("the changes on show are of %q", r.content.changes.pane.Chat())
	}
	r.chord(modShift, fyne.KeyD)

	r.chord(mod, fyne.Key1)
	r.typeText("draft")
	r.chord(mod, fyne.KeyF)
	r.typeText("sought")
	r.answer()
	r.wantSays("No matches")
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "draft")
}

func TestAChordThatWaitedClosesNothingThatWasOpenedSince(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.chord(mod, fyne.Key2)
	r.chord(mod, fyne.KeyF)
	r.chord(mod, fyne.KeyK)
	if r.answer(); !r.content.covered() {
		t.Error("the palette has gone")
	}
}
