package card

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
	"orca/views/internal/document/documenttest"
)

func plan(position chat.Position) chat.Item {
	return chat.Item{Position: position, Kind: chat.KindPlan, State: chat.Pending, Text: "1. Do it", Card: &chat.Card{Choices: []chat.Choice{
		{ID: "yes", Effect: chat.Allow},
		{ID: "edits", Effect: chat.AllowEdits},
		{ID: "no", Effect: chat.Deny, TakesReason: true},
	}}}
}

func TestAlwaysAllowNamesItsScope(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "go test ./..."))
	r.click("Always allow go test *")
	r.wantAnswers(choice(1, "always"))
	r.wantFocusInDraft()
}

func TestAllowChordNeverGrantsMoreThanOnce(t *testing.T) {
	r := newRig(t, "en")
	item := approval(1, "ls")
	item.Card.Choices = item.Card.Choices[:1]
	r.show(item)
	r.dock.Allow()
	r.wantAnswers()
}

func TestDenyCarriesAnOptionalReason(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.click("Deny…")
	r.Type("use git ls-files ")
	r.dock.Allow()
	r.Press(fyne.KeyReturn)
	r.wantFocusInDraft()

	r.show(approval(2, "ls"))
	r.click("Deny…")
	r.click("Deny")
	r.wantAnswers(answered{1, chat.Answer{Choice: "no", Reason: "use git ls-files"}}, choice(2, "no"))
}

func TestDenyAsksForNoReasonThatTheAgentWouldNotHear(t *testing.T) {
	r := newRig(t, "en")
	item := approval(1, "ls")
	item.Card.Choices = []chat.Choice{{ID: "reject", Effect: chat.Deny, Label: "Reject"}}
	r.show(item)
	r.click("Reject")
	r.wantAnswers(choice(1, "reject"))
}

func TestEscapeClosesTheReasonWithoutAnswering(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.click("Deny…")
	r.Press(fyne.KeyEscape)
	r.wantAnswers()
	r.wantFocusInDraft()
	if r.Button("Allow") == nil || r.dock.Escape() {
		t.Errorf("the reason is still open: %q", r.Texts())
	}
}

func TestApprovalCanBeReachedAndAnsweredByKeyboard(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.Canvas().FocusPrevious()
	r.Canvas().FocusPrevious()
	r.Type(" ")
	r.wantAnswers(choice(1, "once"))
	r.wantFocusInDraft()
	if draft := r.draft.Editor.Text(); draft != "" {
		t.Errorf("the draft got %q", draft)
	}
}

func TestPlanIsApprovedOrSentBackWithAReason(t *testing.T) {
	r := newRig(t, "en")
	r.show(plan(1))
	r.click("Approve and allow edits")

	r.show(plan(2))
	r.dock.Deny()
	r.Wait(settleTime)
	r.Type("test first")
	r.click("Request changes")
	r.wantAnswers(choice(1, "edits"), answered{2, chat.Answer{Choice: "no", Reason: "test first"}})
}

func TestPlanWithNoTextSaysSo(t *testing.T) {
	r := newRig(t, "en")
	unwritten := plan(1)
	unwritten.Text = ""
	r.show(unwritten)
	documenttest.Screen{T: t, Reader: &controltest.Find[*document.View](r.dock)[0].Reader}.Want("no plan in writing")
}
