package card

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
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
	r.click("Deny")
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
	r.Wait(SettleTime)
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

func TestButtonsStandByEffectWhateverTheAgentSent(t *testing.T) {
	r := newRig(t, "en")
	item := approval(1, "ls")
	item.Card.Choices = []chat.Choice{
		{ID: "?", Effect: "ask", Label: "Later"}, {ID: "never", Effect: chat.DenyAlways, Label: "Never"},
		{ID: "always", Effect: chat.AllowAlways, Label: "Trust ls"}, {ID: "no", Effect: chat.Deny, Label: "Reject"},
		{ID: "once", Effect: chat.Allow, Label: "Allow once"},
	}
	r.show(item)
	var labels []string
	for _, button := range controltest.Find[*control.Button](r.dock) {
		labels = append(labels, button.Label())
	}
	if want := []string{"Allow", "Trust ls", "Deny", "Never", "Later"}; !slices.Equal(labels, want) {
		t.Errorf("the buttons are %q, want %q", labels, want)
	}
}

func TestOwnAnswersComeBackWithTheirQuestionsAndOutliveThem(t *testing.T) {
	r := newRig(t, "en")
	asked := questions(1, chat.Question{Text: "Who?"}, chat.Question{Text: "Why?"})
	r.show(asked)
	r.dock.Allow()
	r.Type("me")
	r.click("Next")
	r.dock.Allow()
	r.Type("because")
	r.dock.Clear()
	if r.show(asked); r.Button("Back") == nil || r.unsent != nil {
		t.Fatalf("the card says %q, and handed back %q", r.Texts(), r.unsent)
	}
	if r.show(approval(2, "ls")); !slices.Equal(r.unsent, []string{"me\n\nbecause"}) {
		t.Errorf("handed back %q", r.unsent)
	}
}

func TestALongPlanPagesToItsEndsAndAShortOneNotAtAll(t *testing.T) {
	r := newRig(t, "en")
	if r.show(plan(1)); r.dock.Page(1) || r.dock.Page(-1) {
		t.Error("a short plan moved")
	}
	long := plan(2)
	long.Text = strings.Repeat("1. A step\n", 30)
	r.show(long)
	for _, direction := range []int{1, -1} {
		pages := 0
		for pages < 20 && r.dock.Page(direction) {
			pages++
		}
		if pages < 2 || pages == 20 {
			t.Errorf("%d pages in direction %d", pages, direction)
		}
	}
}
