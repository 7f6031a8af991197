package chatpane

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/palette"
	"orca/views/internal/transcript"
)

// rig is a pane on an idle chat with no history, and all that it has asked for.
type rig struct {
	*controltest.Window
	t        testing.TB
	pane     *Pane
	summary  chat.Summary
	sequence int64
	clientID string
	asked    []string
}

func newRig(t testing.TB, language string) *rig {
	r := &rig{Window: controltest.New(t, language), t: t}
	ask := func(what string) { r.asked = append(r.asked, what) }
	r.pane = New(r.Kit, Intents{
		Adoptable:    func(string, func([]palette.Entry)) {},
		Send:         func(id string, content chat.Content) { r.clientID = id; ask("send " + content.Text) },
		Stop:         func() { ask("stop") },
		Answer:       func(_ chat.Position, answer chat.Answer) { ask("answer " + answer.Choice) },
		Reload:       func() { ask("reload") },
		More:         func(fyne.Position) { ask("more") },
		Offer:        func(string, string, func(chat.Offer, *chat.Refusal)) {},
		CloseToast:   func() bool { return false },
		DraftChanged: func() {},
		Unsent:       func(chat.ID, string) {},
		Need:         func(chat.Range) {},
	})
	r.pane.cards.Now = r.Now
	r.Fill(r.pane, 1000, 800)
	r.pane.SetAgents([]chat.Agent{{Name: "claude", Title: "Claude"}})
	r.summary = chat.Summary{Record: chat.Record{ID: "one", Agent: "claude", Dir: "/work/shop"}, Status: chat.Idle}
	r.pane.Open(r.summary, chat.Content{}, transcript.Place{})
	r.pane.Apply(chat.Update{Point: chat.Point{Epoch: 1}, Fresh: true, Page: &chat.Page{To: chat.End}})
	r.pane.Focus()
	return r
}

func (r *rig) setStatus(status chat.Status) {
	r.summary.Status = status
	r.pane.SetSummary(r.summary)
}

func (r *rig) add(item chat.Item) {
	r.sequence++
	row := chat.Row{Sequence: r.sequence, Position: chat.Position(r.sequence), Item: &item}
	r.pane.Apply(chat.Update{Point: chat.Point{Epoch: 1, Sequence: r.sequence}, Rows: []chat.Row{row}})
}

// askToRun docks an approval and waits until it can be answered.
func (r *rig) askToRun(command string) {
	r.setStatus(chat.Waiting)
	r.add(approval(command))
	r.Wait(time.Second)
}

func approval(command string) chat.Item {
	return chat.Item{
		Kind: chat.KindApproval, State: chat.Pending, Tool: &chat.Tool{Action: chat.Run, Subject: command},
		Card: &chat.Card{Choices: []chat.Choice{
			{ID: "yes", Effect: chat.Allow},
			{ID: "always", Effect: chat.AllowAlways, Scope: "go test *"},
			{ID: "no", Effect: chat.Deny, TakesReason: true},
		}},
	}
}

func (r *rig) wantAsked(want ...string) {
	r.t.Helper()
	if !slices.Equal(r.asked, want) {
		r.t.Fatalf("asked for %q, want %q", r.asked, want)
	}
}

func TestKeysGoToTheDraftWhenAnApprovalArrivesMidTyping(t *testing.T) {
	r := newRig(t, "en")
	r.Type("step")
	r.askToRun("rm -r build")
	r.Type(" 1")
	r.Press(fyne.KeyReturn)
	r.wantAsked("send step 1")
}

func TestClickOnACardLeavesTheKeysWithTheDraft(t *testing.T) {
	r := newRig(t, "en")
	r.askToRun("ls")
	r.ClickIn(r.pane.cards, 4, 4)
	r.Type("a")
	r.Click("Allow")
	r.Type("b")
	r.wantAsked("answer yes")
	if draft := r.pane.Draft().Text; draft != "ab" {
		t.Errorf("the draft is %q", draft)
	}
}

func TestCardPushedUpByTheDraftWaitsAgain(t *testing.T) {
	r := newRig(t, "en")
	r.askToRun("ls")
	r.PressShifted(fyne.KeyReturn)
	r.pane.Allow()
	r.wantAsked()

	r.Wait(time.Second)
	r.Type("on the same line")
	r.pane.Allow()
	r.wantAsked("answer yes")
}

func TestCardIsHeldBackWhileTheStatusIsUnknown(t *testing.T) {
	r := newRig(t, "en")
	r.setStatus("")
	r.add(approval("ls"))
	if r.Button("Allow") != nil || r.Button("Stop") != nil {
		t.Fatalf("the pane offers %q", r.Texts())
	}
	r.setStatus(chat.Waiting)
	if r.Button("Allow") == nil {
		t.Errorf("the pane offers only %q", r.Texts())
	}
}

func TestCardOfOneChatCannotBeAnsweredInAnother(t *testing.T) {
	r := newRig(t, "en")
	r.askToRun("ls")
	r.summary.ID = "two"
	r.pane.Open(r.summary, chat.Content{}, transcript.Place{})
	r.Wait(time.Second)
	r.pane.Allow()
	r.wantAsked()
}

func TestEscapeClosesTheReasonFirstAndThenStops(t *testing.T) {
	r := newRig(t, "en")
	if r.pane.Escape() {
		t.Error("Escape did something in an idle chat")
	}
	r.askToRun("ls")
	r.Click("Deny…")
	r.Press(fyne.KeyEscape)
	r.wantAsked()

	r.Press(fyne.KeyEscape)
	r.summary.Stopping = true
	r.setStatus(chat.Working)
	r.Press(fyne.KeyEscape)
	r.wantAsked("stop")
}

func TestRefusedSendShowsItsCauseUntilDismissed(t *testing.T) {
	r := newRig(t, "en")
	refusal := chat.Refuse(chat.CannotSave, chat.Facts{Detail: "disk full"})
	r.Type("hello")
	r.Press(fyne.KeyReturn)
	r.pane.Sent(r.clientID, refusal)
	if !r.Says(r.Kit.Words.Refusal(refusal)) || !r.Says("disk full") {
		t.Fatalf("the pane says %q", r.Texts())
	}

	r.ClickIn(controltest.Find[*control.Button](r.pane.trouble)[0], 15, 15)
	if r.Says("disk full") || r.pane.Draft().Text != "hello" {
		t.Errorf("the draft is %q and the pane says %q", r.pane.Draft().Text, r.Texts())
	}
}

func TestRefusedAnswerReopensTheCard(t *testing.T) {
	r := newRig(t, "en")
	r.askToRun("ls")
	r.pane.Allow()
	r.pane.ShowTrouble(chat.Refuse(chat.ExitUnverified, chat.Facts{}))
	r.Wait(time.Second)
	r.pane.Deny()
	r.wantAsked("answer yes", "answer no")
}

func TestNewChatSaysWhatToDoOnlyWhileItIsKnownToBeEmpty(t *testing.T) {
	const invitation = "What shall we do in shop?"
	r := newRig(t, "en")
	if !r.Says(invitation) || !r.Says("New chat") {
		t.Errorf("a new chat says %q", r.Texts())
	}
	r.add(chat.Item{Kind: chat.KindMessage, State: chat.Queued, Text: "hello"})
	if r.Says(invitation) {
		t.Error("a chat with a message looks new")
	}
	r.pane.Open(r.summary, chat.Content{}, transcript.Place{})
	if r.Says(invitation) {
		t.Error("a chat that is still loading looks new")
	}
}

func TestUnloadableChatSaysWhyUntilItLoads(t *testing.T) {
	r := newRig(t, "en")
	refusal := chat.Refuse(chat.JournalUnavailable, chat.Facts{})
	r.pane.SetUnloadable(refusal)
	if !r.Says(r.Kit.Words.Refusal(refusal)) {
		t.Fatalf("the pane says %q", r.Texts())
	}
	r.Canvas().Focus(r.Button("Retry"))
	r.Press(fyne.KeyReturn)
	r.wantAsked("reload")

	r.add(chat.Item{Kind: chat.KindReply, State: chat.Done, Text: "hello"})
	if r.Says("can’t be loaded") {
		t.Error("the chat loaded and still says that it can't")
	}
	r.Type("next")
	if draft := r.pane.Draft().Text; draft != "next" {
		t.Errorf("the draft got %q of what was typed after Retry", draft)
	}
}

func TestNothingOverlapsInTheSmallestWindow(t *testing.T) {
	tall := strings.Repeat("line\n", 500)
	for _, language := range []string{"en", "fr", "ja"} {
		r := newRig(t, language)
		r.Resize(fyne.NewSize(440, 490))
		r.askToRun(tall)
		r.pane.composer.Offer(chat.Content{Text: tall})
		r.pane.ShowTrouble(chat.Refuse(chat.ExitUnverified, chat.Facts{}))
		r.pane.queue.Set(chat.Queue{FollowUps: []chat.FollowUp{{ID: 1, Content: chat.Content{Text: tall}}}})

		var bottom float32
		for _, part := range []fyne.CanvasObject{r.pane.header, r.pane.trouble, r.pane.cards, r.pane.queue, r.pane.composer} {
			if part.Position().Y < bottom {
				t.Errorf("%s: %T starts at %v, above %v", language, part, part.Position().Y, bottom)
			}
			bottom = part.Position().Y + part.Size().Height
		}
	}
}

// BenchmarkKeystroke types beneath an approval, with a draft and a command of each size.
func BenchmarkKeystroke(b *testing.B) {
	for _, size := range []int{1 << 10, 1 << 20, 16 << 20} {
		b.Run(fmt.Sprintf("%dKB", size>>10), func(b *testing.B) {
			r, long := newRig(b, "en"), strings.Repeat("some few words \n", size/16)
			r.askToRun(long)
			r.pane.composer.Offer(chat.Content{Text: long})
			for b.Loop() {
				r.Type("x")
				r.Press(fyne.KeyBackspace)
			}
		})
	}
}

// BenchmarkCard docks an approval whose command is one word of each size.
func BenchmarkCard(b *testing.B) {
	for _, size := range []int{1 << 10, 1 << 20, 20 << 20} {
		b.Run(fmt.Sprintf("%dKB", size>>10), func(b *testing.B) {
			r, item := newRig(b, "en"), approval(strings.Repeat("x", size))
			r.setStatus(chat.Waiting)
			for b.Loop() {
				item.Position++
				r.pane.Apply(chat.Update{Point: chat.Point{Epoch: 1}, Fresh: true, Page: &chat.Page{To: chat.End, Items: []chat.Item{item}}})
			}
			if r.Button("Allow") == nil {
				b.Fatal("no card was docked")
			}
		})
	}
}
