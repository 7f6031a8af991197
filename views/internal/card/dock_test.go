package card

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

// rig is a dock above a field that stands for the composer and has the focus.
type rig struct {
	*controltest.Window
	t       testing.TB
	dock    *Dock
	draft   *control.Field
	answers []answered
	unsent  []string
}

type answered struct {
	Position chat.Position
	Answer   chat.Answer
}

// The room that a card has in the smallest window.
const narrowWidth, narrowHeight = 392, 290

func newRig(t testing.TB, language string) *rig {
	r := &rig{Window: controltest.New(t, language), t: t}
	r.dock, r.draft = NewDock(r.Kit), control.NewField(r.Kit, "")
	r.dock.Now, r.dock.OnLeave = r.Now, r.draft.Focus
	r.dock.OnResized = func() { r.dock.Resize(fyne.NewSize(narrowWidth, r.dock.HeightFor(narrowWidth, narrowHeight))) }
	r.dock.OnAnswer = func(position chat.Position, answer chat.Answer) {
		r.answers = append(r.answers, answered{position, answer})
	}
	r.dock.OnUnsent = func(_ chat.ID, words string) { r.unsent = append(r.unsent, words) }
	r.draft.Move(fyne.NewPos(0, 450))
	r.draft.Resize(fyne.NewSize(narrowWidth, control.Height))
	r.Fill(container.NewWithoutLayout(r.dock, r.draft), 440, 500)
	r.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) {
		if event.Name == fyne.KeyEscape {
			r.dock.Escape()
		}
	})
	r.draft.Focus()
	return r
}

// show docks cards and waits until they can be answered.
func (r *rig) show(open ...chat.Item) {
	r.dock.SetOpen("one", open, "/work/shop")
	r.Wait(SettleTime)
}

// click clicks a button, and waits for whatever that changed to settle.
func (r *rig) click(label string) {
	r.t.Helper()
	r.Click(label)
	r.Wait(SettleTime)
}

func (r *rig) wantAnswers(want ...answered) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.answers); diff != "" {
		r.t.Fatalf("answers (-want +got):\n%s", diff)
	}
}

func (r *rig) wantFocusInDraft() {
	r.t.Helper()
	if !control.HasFocus(r.draft.Editor) {
		r.t.Fatalf("the focus is in %T, not in the draft", r.Canvas().Focused())
	}
}

func approval(position chat.Position, command string) chat.Item {
	return chat.Item{
		Position: position, Kind: chat.KindApproval, State: chat.Pending,
		Tool: &chat.Tool{Action: chat.Run, Subject: command},
		Card: &chat.Card{Choices: []chat.Choice{
			{ID: "always", Effect: chat.AllowAlways, Scope: "go test *"},
			{ID: "once", Effect: chat.Allow},
			{ID: "no", Effect: chat.Deny, TakesReason: true},
		}},
	}
}

func choice(position chat.Position, id string) answered {
	return answered{position, chat.Answer{Choice: id}}
}

func TestCardIgnoresTheFirstHalfSecond(t *testing.T) {
	r := newRig(t, "en")
	r.dock.SetOpen("one", []chat.Item{approval(1, "ls")}, "/work/shop")
	r.Wait(499 * time.Millisecond)
	r.Click("Allow")
	r.dock.Allow()
	r.dock.Deny()
	r.wantAnswers()

	r.Wait(time.Millisecond)
	r.Click("Allow")
	r.wantAnswers(choice(1, "once"))
}

func TestCardWaitsAgainAfterItMovesOrResizes(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.dock.Move(fyne.NewPos(0, 21))
	r.click("Allow")
	r.dock.Resize(r.dock.Size().AddWidthHeight(20, 0))
	r.click("Allow")
	r.wantAnswers()

	r.click("Allow")
	r.wantAnswers(choice(1, "once"))
}

func TestUpdatesThatLeaveACardAloneDoNotDelayIt(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.dock.SetOpen("one", []chat.Item{approval(1, "ls"), {Position: 2, Kind: chat.KindReply, State: chat.Running}}, "/work/shop")
	r.dock.Allow()
	r.wantAnswers(choice(1, "once"))
}

func TestOldestCardIsShownWithACount(t *testing.T) {
	r := newRig(t, "en")
	step := chat.Item{Position: 1, Kind: chat.KindTurn, State: chat.Running}
	r.show(step, approval(2, "ls"), approval(3, "pwd"), approval(4, "id"))
	if !r.Says("1 of 3 waiting") {
		t.Errorf("the card says %q", r.Texts())
	}
	r.dock.Allow()
	r.wantAnswers(choice(2, "once"))
}

func TestDoubleClickDoesNotAnswerTheNextCard(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"), approval(2, "rm -r ."))
	r.Click("Allow")
	r.dock.SetOpen("one", []chat.Item{approval(2, "rm -r .")}, "/work/shop")
	r.Wait(200 * time.Millisecond)
	r.Click("Allow")
	r.wantAnswers(choice(1, "once"))
}

func TestRefusedAnswerCanBeGivenAgain(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.click("Allow")
	r.click("Allow")
	r.dock.Refused()
	r.Wait(SettleTime)
	r.dock.Deny()
	r.wantAnswers(choice(1, "once"), choice(1, "no"))
}

func TestCardThatGoesAwayGivesTheFocusBack(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.click("Deny…")
	r.show()
	r.wantFocusInDraft()
}

func TestButtonOfACardThatIsGoneCannotAnswerTheNext(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	stale := r.Button("Allow")
	r.show(approval(2, "rm -r ."))
	stale.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	r.wantAnswers()
}

func TestHalfTypedReasonSurvivesAVisitToAnotherChat(t *testing.T) {
	r := newRig(t, "en")
	r.show(approval(1, "ls"))
	r.click("Deny…")
	r.Type("not now")
	r.dock.Clear()
	r.dock.SetOpen("two", []chat.Item{approval(1, "pwd")}, "/work/shop")
	if r.Button("Allow") == nil {
		t.Fatalf("the other chat's card says %q", r.Texts())
	}
	r.dock.Clear()
	r.show(approval(1, "ls"))
	r.click("Deny")
	r.wantAnswers(answered{1, chat.Answer{Choice: "no", Reason: "not now"}})
}

func TestNoInputAnswersACardTwiceOrEarly(t *testing.T) {
	r := newRig(t, "en")
	rapid.Check(t, func(t *rapid.T) {
		var position chat.Position
		var shownAt time.Time
		seen := map[chat.Position]bool{}
		r.show()
		r.dock.OnAnswer = func(at chat.Position, _ chat.Answer) {
			if age := r.Now().Sub(shownAt); seen[at] || at != position || age < 500*time.Millisecond {
				t.Fatalf("card %d of %d answered after %v; before too: %v", at, position, age, seen[at])
			}
			seen[at] = true
		}
		t.Repeat(map[string]func(*rapid.T){
			"arrive": func(t *rapid.T) {
				position, shownAt = position+1, r.Now()
				next := rapid.SampledFrom([]chat.Item{approval(position, "ls"), plan(position), questions(position, layout)}).Draw(t, "card")
				r.dock.SetOpen("one", []chat.Item{next}, "")
			},
			"wait":   func(t *rapid.T) { r.Wait(time.Duration(rapid.IntRange(0, 9).Draw(t, "tenths")) * time.Second / 10) },
			"allow":  func(*rapid.T) { r.dock.Allow() },
			"deny":   func(*rapid.T) { r.dock.Deny() },
			"tab":    func(*rapid.T) { r.Canvas().FocusNext() },
			"enter":  func(*rapid.T) { r.Press(fyne.KeyReturn) },
			"escape": func(*rapid.T) { r.dock.Escape() },
		})
	})
}

func TestTallCardsKeepTheirButtonsInASmallWindow(t *testing.T) {
	tall := strings.Repeat("a long line\n", 5000)
	tallPlan, tallQuestion := plan(2), chat.Question{Text: tall, Options: make([]chat.Option, 5000)}
	tallPlan.Text = tall
	edit := approval(4, tall)
	edit.Card.Choices[0] = chat.Choice{Effect: chat.AllowEdits}
	for _, language := range []string{"en", "es", "fr", "ja", "ko", "zh"} {
		r := newRig(t, language)
		for _, item := range []chat.Item{approval(1, tall), tallPlan, questions(3, tallQuestion), edit} {
			r.show(item)
			size := r.dock.Size()
			if size.Height > narrowHeight {
				t.Errorf("%s: the %s is %v tall", language, item.Kind, size.Height)
			}
			for _, button := range controltest.Find[*control.Button](r.dock) {
				end := button.Position().Add(button.Size())
				if end.X > size.Width || end.Y > size.Height || button.Size().Width < button.MinSize().Width {
					t.Errorf("%s: %q is cut off", language, button.Label())
				}
			}
		}
	}
}
