package views

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
)

// denying returns a window with a draft, and a reason half typed in a card.
func denying(t *testing.T) *rig {
	r := newRig(t, with(idle("a"), waiting), idle("b"))
	r.typeText("draft")
	r.dock(1)
	r.Click("Deny…")
	r.Wait(time.Second)
	r.typeText("too risky")
	return r
}

func (r *rig) cancelCard() {
	gone := chat.Item{Kind: chat.KindApproval, State: chat.Cancelled}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: 9}, Rows: []chat.Row{{Position: 1, Item: &gone}}})
}

func TestWordsInACardMoveToTheDraftUnlessTheyWereSent(t *testing.T) {
	const kept = "draft\n\ntoo risky"
	for name, c := range map[string]struct {
		end  func(*rig)
		want string
	}{
		"cancelled": {(*rig).cancelCard, kept},
		"quit":      {func(r *rig) { r.content.SaveLast() }, kept},
		"closed":    {func(r *rig) { r.content.Apply(chat.Statuses{Removed: []chat.ID{"a"}}) }, kept},
		"Escape twice": {func(r *rig) {
			r.key(fyne.KeyEscape)
			r.key(fyne.KeyEscape)
			r.cancelCard()
		}, kept},
		"allowed after all": {func(r *rig) {
			r.key(fyne.KeyEscape)
			r.Wait(time.Second)
			r.Click("Allow")
			r.cancelCard()
		}, kept},
		"cancelled out of sight": {func(r *rig) { r.run("b"); r.apply(idle("a")); r.content.SaveLast() }, kept},
		"quit out of sight":      {func(r *rig) { r.run("b"); r.content.SaveLast() }, kept},
		"sent too late": {func(r *rig) {
			r.refusal = chat.Refuse(chat.CannotSave, chat.Facts{})
			r.key(fyne.KeyReturn)
			r.cancelCard()
			r.answer()
		}, kept},
		"refused after a change of palette": {func(r *rig) {
			light := settingsIn("en")
			light.Dark, r.refusal = false, chat.Refuse(chat.CannotSave, chat.Facts{})
			r.key(fyne.KeyReturn)
			r.content.SetSettings(light)
			r.answer()
			r.content.SaveLast()
		}, kept},
		"sent": {func(r *rig) { r.key(fyne.KeyReturn); r.cancelCard(); r.answer(); r.content.SaveLast() }, "draft"},
	} {
		r := denying(t)
		if c.end(r); r.drafts["a"].Text != c.want || !r.drafts["b"].Empty() {
			t.Errorf("%s: the drafts are %v, want %q", name, r.drafts, c.want)
		}
	}
}

func TestWordsInACardJoinTheDraftOnceAfterACrash(t *testing.T) {
	r := denying(t)
	crashed := r.content.State()
	if r.content.SaveLast(); r.content.State().Stray != nil {
		t.Error("after a quit they would join the draft a second time")
	}

	r = blankRig(t, crashed)
	r.content.Apply(chat.Statuses{Changed: []chat.Summary{idle("b")}, Trouble: chat.Refuse(chat.JournalUnavailable, chat.Facts{})})
	if kept := r.content.State().Stray["a"]; kept != "too risky" || !r.drafts["a"].Empty() {
		t.Errorf("with no journal it kept %q and drafted %q", kept, r.drafts["a"].Text)
	}
	r.apply(idle("a"))
	r.apply(idle("a"))
	if left := r.content.State().Stray; left != nil || r.drafts["a"].Text != "too risky" {
		t.Errorf("it kept %q and drafted %q", left, r.drafts["a"].Text)
	}
}

func TestWordsInADialogMoveToTheDraft(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Goals: true, Rewind: true})
	r.run("Set a goal")
	r.typeText("Pass")
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "/goal Pass")
	r.run("Edit the last message")
	r.typeText(" again")
	r.key(fyne.KeyEscape)
	r.run("Set a goal")
	r.typeText("Ship")
	r.content.SaveLast()
	if draft := r.drafts["a"].Text; !strings.HasPrefix(draft, "/goal Pass\n\n/goal Ship\n\n") || !strings.HasSuffix(draft, " again") {
		t.Errorf("after quitting the draft is %q", draft)
	}

	r = queued(t)
	for _, typed := range []string{"", " thing"} {
		r.chord(mod, fyne.KeyU)
		r.key(fyne.KeyRight)
		r.key(fyne.KeyReturn)
		r.typeText(typed)
		r.key(fyne.KeyEscape)
	}
	r.wantComposer("a", "draft\n\nfirst thing")
}

func TestAReasonTakesSeveralLinesAndOutlivesANewLanguage(t *testing.T) {
	r := denying(t)
	r.history.Page.Items = []chat.Item{askingToRun(1)}
	settings := settingsIn("fr")
	settings.ModEnter = true
	r.content.SetSettings(settings)
	if r.answer(); r.content.kit.Words.Language() != "fr" {
		t.Fatal("the language didn't change")
	}
	r.dock(1)
	r.Wait(time.Minute)
	r.key(fyne.KeyReturn)
	r.typeText("ask first")
	r.chord(mod, fyne.KeyReturn)
	if r.lastAnswer.Reason != "too risky\nask first" || r.content.pane.Draft().Text != "draft" {
		t.Errorf("answered %+v with the draft %q", r.lastAnswer, r.content.pane.Draft().Text)
	}
}
