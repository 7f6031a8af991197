package views

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

// queued returns a window on a working chat with two follow-ups and a draft.
func queued(t *testing.T) *rig {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) { s.Status, s.FollowUps, s.Paused = chat.Working, 2, true }), idle("b"))
	queue := chat.Queue{FollowUps: []chat.FollowUp{{ID: 7, Content: chat.Content{Text: "first"}}, {ID: 8, Content: chat.Content{Text: "second"}}}, Paused: true}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: 1}, Queue: &queue})
	r.typeText("draft")
	return r
}

// editFirst adds to the first follow-up and saves it.
func (r *rig) editFirst(more string) {
	r.chord(mod, fyne.KeyU)
	r.key(fyne.KeyRight)
	r.key(fyne.KeyReturn)
	r.typeText(more)
	r.key(fyne.KeyReturn)
}

func (r *rig) dialogSays(text string) bool {
	for _, label := range controltest.Find[*control.Label](r.Canvas().Overlays().Top()) {
		if label.Text() == text {
			return true
		}
	}
	return false
}

func TestQueueIsWorkedByKeyboardWithoutStoppingTheChat(t *testing.T) {
	r := queued(t)
	r.chord(mod, fyne.KeyU)
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyReturn, fyne.KeyRight, fyne.KeyRight, fyne.KeyReturn, fyne.KeyEscape} {
		r.key(key)
	}
	r.chord(modShift, fyne.KeyR)
	r.editFirst(" thing")
	r.wantComposer("a", "draft")
	r.wantAsked("steer a 8", "unqueue a 8", "resume a", "edit a 7 first thing")
}

func TestTheQueuesChordWaitsForALoadingChatsFollowUps(t *testing.T) {
	r := newRig(t, idle("a"), with(idle("b"), func(s *chat.Summary) { s.Status, s.FollowUps = chat.Working, 1 }))
	r.history.Queue = &chat.Queue{FollowUps: []chat.FollowUp{{ID: 7, Content: chat.Content{Text: "first"}}}}
	r.chord(mod, fyne.Key2)
	r.chord(mod, fyne.KeyU)
	r.key(fyne.KeySpace)
	if r.answer(); !r.content.pane.Queue().HasFocus() {
		t.Errorf("the keyboard is in a %T", r.Canvas().Focused())
	}
	r.wantAsked()
}

func TestFollowUpsStayWithTheirChat(t *testing.T) {
	r := queued(t)
	r.chord(mod, fyne.Key2)
	if r.answer(); r.Says("first") {
		t.Errorf("another chat shows %q", r.Texts())
	}
}

func TestRefusedEditStaysInItsDialog(t *testing.T) {
	r := queued(t)
	r.refusal = chat.Refuse(chat.CannotSave, chat.Facts{})
	r.editFirst(" thing")
	r.answer()
	r.ClickIn(r.content.frame, 2, 2)
	if !r.content.covered() || !r.dialogSays(r.Kit.Words.Refusal(r.refusal)) {
		t.Fatal("the dialog has gone, or doesn't say why")
	}
	r.refusal = nil
	r.key(fyne.KeyReturn)
	r.wantComposer("a", "draft")
	r.wantAsked("edit a 7 first thing", "edit a 7 first thing")
}

func TestEditOfAFollowUpThatWentOutMovesToTheComposer(t *testing.T) {
	r := queued(t)
	r.refusal = chat.Refuse(chat.FollowUpGone, chat.Facts{})
	r.editFirst(" thing")
	r.wantComposer("a", "draft\n\nfirst thing")
	if !r.Says(r.Kit.Words.Refusal(r.refusal)) {
		t.Errorf("the window says %q", r.Texts())
	}
}

func interrupted(s *chat.Summary) { s.Verdict = chat.Interrupted }

func TestContinueSendsOnceForEachInterruptionAndKeepsTheDraft(t *testing.T) {
	cut := with(idle("a"), interrupted)
	r := newRig(t, cut)
	r.typeText("draft")
	r.Click("Continue")
	r.chord(mod, fyne.KeyR)
	cut.Since = cut.Since.Add(time.Minute)
	r.apply(cut)
	r.Click("Continue")
	r.wantComposer("a", "draft")
	send := "send a " + r.Kit.Words.Text("cli.continueMessage")
	if r.wantAsked(send, send, send); r.clientIDs[0] != r.clientIDs[1] || r.clientIDs[1] == r.clientIDs[2] {
		t.Errorf("the client ids are %q", r.clientIDs)
	}
}

func TestOnlyAnInterruptedChatOffersContinue(t *testing.T) {
	for name, change := range map[string]func(*chat.Summary){
		"not settled": func(s *chat.Summary) { s.Status = "" },
		"working":     func(s *chat.Summary) { s.Status = chat.Working },
		"stopped":     func(s *chat.Summary) { s.Verdict = chat.Stopped },
		"unconfirmed": func(s *chat.Summary) { s.Verdict = chat.Unconfirmed },
		"not sent":    func(s *chat.Summary) { s.Trouble = chat.Refuse(chat.OrcaRestarted, chat.Facts{}) },
	} {
		r := newRig(t, with(idle("a"), interrupted))
		r.apply(with(with(idle("a"), interrupted), change))
		if r.chord(mod, fyne.KeyR); r.Button("Continue") != nil || len(r.asked) > 0 {
			t.Errorf("%s: Continue is offered", name)
		}
	}
}

func TestSendingFromTheQueueGoesBackToTheEnd(t *testing.T) {
	for name, send := range map[string]func(*rig){
		"Steer":  func(r *rig) { r.chord(mod, fyne.KeyU); r.key(fyne.KeyReturn) },
		"Resume": func(r *rig) { r.chord(modShift, fyne.KeyR) },
	} {
		r := queued(t)
		reply := chat.Item{Kind: chat.KindReply, State: chat.Done, Text: strings.Repeat("A paragraph.\n\n", 100)}
		r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: 2}, Rows: []chat.Row{{Position: 1, Item: &reply}}})
		r.key(fyne.KeyPageUp)
		before := len(r.content.State().Places)
		send(r)
		if after := len(r.content.State().Places); before != 1 || after != 0 {
			t.Errorf("%s: %d chats were scrolled up before it and %d after", name, before, after)
		}
	}
}

func TestFollowUpsAreWordedForWhatTheChatIsDoing(t *testing.T) {
	r := queued(t)
	if r.apply(with(idle("a"), waiting)); !r.Says("not an answer") || r.Button("Steer") == nil {
		t.Errorf("under a card the window says %q", r.Texts())
	}
	if r.apply(idle("a")); r.Says("not an answer") || r.Button("Steer") != nil || r.Button("Send now") == nil {
		t.Errorf("when idle the window says %q", r.Texts())
	}
}
