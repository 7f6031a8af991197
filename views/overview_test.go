package views

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

func working(s *chat.Summary)  { s.Status = chat.Working }
func finished(s *chat.Summary) { s.Verdict, s.Unread = chat.Completed, true }

// approval is a card that runs "cmd N". It stands at position N, and began N seconds into the test.
func approval(n chat.Position) chat.Item {
	choices := []chat.Choice{{ID: "yes", Effect: chat.Allow}, {ID: "no", Effect: chat.Deny, TakesReason: true}}
	return chat.Item{
		Position: n, Kind: chat.KindApproval, State: chat.Pending, Began: began.Add(time.Duration(n) * time.Second),
		Card: &chat.Card{Choices: choices}, Tool: &chat.Tool{Action: chat.Run, Subject: fmt.Sprint("cmd ", n)},
	}
}

// asking returns a chat that waits on those cards, which the host then has.
func (r *rig) asking(name string, cards ...chat.Item) chat.Summary {
	if r.cards == nil {
		r.cards = map[chat.ID][]chat.Item{}
	}
	summary := with(idle(name), waiting)
	r.cards[summary.ID], summary.Since = cards, cards[0].Began
	for _, item := range cards {
		summary.Cards = append(summary.Cards, item.Position)
	}
	return summary
}

func overviewRig(t testing.TB) *rig {
	r := blankRig(t, State{Overview: true})
	r.Wait(began.Sub(r.Now()))
	return r
}

// settle applies an update, and waits until what it moved takes clicks.
func (r *rig) settle(chats ...chat.Summary) {
	r.apply(chats...)
	r.Wait(card.SettleTime)
}

func (r *rig) tick(after time.Duration) {
	r.Wait(after)
	r.content.Tick(r.Now())
}

// button returns the overview's nth button with that label, counted from 1.
func (r *rig) button(label string, nth int) *control.Button {
	r.t.Helper()
	for _, button := range controltest.Find[*control.Button](r.content.overview) {
		if button.Label() == label {
			if nth--; nth == 0 {
				return button
			}
		}
	}
	r.t.Fatalf("too few of %q among %q", label, r.Texts())
	return nil
}

func (r *rig) pressChord(key fyne.KeyName) {
	r.chord(modShift, key)
	r.content.keyUp()
}

// wantInOrder checks that the overview says those things from the top down.
func (r *rig) wantInOrder(want ...string) {
	r.t.Helper()
	var got []string
	for _, label := range controltest.Find[*control.Label](r.content.overview) {
		if slices.Contains(want, label.Text()) {
			got = append(got, label.Text())
		}
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("got %q, want %q in %q", got, want, r.Texts())
	}
}

func TestOverviewHasEveryChatInItsSection(t *testing.T) {
	r := overviewRig(t)
	r.settle(idle("z"))
	r.wantInOrder("Nothing needs you")
	r.settle(with(idle("y"), func(s *chat.Summary) { s.Status = "" }))
	if r.Says("Nothing needs you") {
		t.Error("all is called clear while a chat's status is unknown")
	}
	r.settle(r.asking("a", approval(1), approval(3)), r.asking("b", approval(2)), idle("y"))
	r.wantInOrder("Needs you", "a · shop · Demo", "b · shop · Demo", "a · shop · Demo", "2 need you")

	r.settle(idle("a"), idle("b"), with(idle("i"), interrupted),
		with(idle("f"), func(s *chat.Summary) { s.Verdict = chat.Failed }),
		with(with(idle("d"), finished), func(s *chat.Summary) { s.Checkout = &chat.Checkout{Files: 1, Own: true, Added: 88, Removed: 2} }),
		with(with(idle("w"), working), func(s *chat.Summary) {
			s.Since, s.Active = r.Now().Add(-19*time.Minute), r.Now().Add(-7*time.Minute)
			s.Doing = &chat.Doing{Action: chat.Edit, Subject: "pay/money.go"}
			s.Checkout = &chat.Checkout{Overlaps: []chat.Overlap{{With: "z", Paths: []string{"pay/order.go"}, Count: 1}}}
		}))
	r.wantInOrder("Interrupted", "i", "Working", "w", "Editing money.go", "· 19m · quiet for 7 min", "Also changed in “z”: order.go",
		"Failed", "f", "Done, unread", "+88  −2", "d", "1 working · 1 interrupted · 1 failed · 1 unread")
	r.tick(time.Minute)
	r.wantInOrder("· 20m · quiet for 8 min")
	r.Click("Continue")
	r.Click("Stop")
	r.wantAsked("send i "+r.Kit.Words.Text("cli.continueMessage"), "stop w")
}

func TestStoppedChatIsNotCalledDone(t *testing.T) {
	r := overviewRig(t)
	stopped := func(s *chat.Summary) { s.Verdict, s.Unread = chat.Stopped, true } // for the card that it had
	r.settle(with(idle("s"), stopped), with(idle("read"), func(s *chat.Summary) { s.Verdict = chat.Stopped }), with(idle("d"), finished),
		with(idle("held"), func(s *chat.Summary) { s.Mail, s.MailHold = 1, chat.HeldByStop }))
	r.wantInOrder("Stopped", "1 piece of mail is held", "Done, unread", "d", "2 stopped · 1 unread")
	r.settle(idle("d"))
	r.chord(mod, fyne.KeyJ)
	r.wantComposer("s", "")
}

func TestEveryChatThatWasStoppedOutOfSightIsCountedUntilItIsSeen(t *testing.T) {
	stopped := func(s *chat.Summary) { s.Verdict = chat.Stopped }
	unread := with(with(idle("c"), stopped), func(s *chat.Summary) { s.Unread = true }) // for the card that it had
	r := newRig(t, with(idle("a"), working), with(idle("b"), working), with(idle("c"), working))
	r.apply(with(idle("a"), stopped), with(idle("b"), stopped), unread)
	r.chord(modShift, fyne.KeyO)
	r.wantSays("2 stopped") // the first was open

	r.content.open("a")
	r.answer()
	r.chord(modShift, fyne.KeyO)
	r.wantSays("1 stopped")
}

func TestReviewShowsWhatIsUncommittedOrElseTheBranch(t *testing.T) {
	for want, change := range map[chat.Scope]func(*chat.Summary){
		chat.Uncommitted: func(s *chat.Summary) { s.Checkout = &chat.Checkout{Files: 1, Own: true} },
		chat.WholeBranch: func(s *chat.Summary) { s.Worktree = &chat.Worktree{} },
	} {
		r := overviewRig(t)
		r.settle(with(with(idle("a"), finished), change))
		if r.Click("Review"); !reflect.DeepEqual(r.content.changes.wanted, wantedChanges{chat: "a", scope: want}) {
			t.Errorf("got %+v, want the scope %q", r.content.changes.wanted, want)
		}
	}
}

func TestOverviewIsToggledRememberedAndRestyled(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.typeText("draft")
	r.chord(modShift, fyne.KeyO)
	r.apply(with(idle("a"), finished))
	r.chord(mod, fyne.KeyW)
	r.wantAsked() // the chat that was open is neither read nor closed
	again := blankRig(t, r.content.State())
	again.apply(idle("a"))
	again.content.SetSettings(settingsIn("fr"))
	again.wantInOrder("Rien ne vous attend")

	r = newRig(t, idle("a"), idle("b"))
	r.typeText("draft")
	r.run("Overview")
	r.chord(modShift, fyne.KeyO)
	r.wantComposer("a", "draft")
}

func TestDoubleClickOrChordNeverAnswersTheNextCard(t *testing.T) {
	r := overviewRig(t)
	r.settle(r.asking("a", approval(1)), r.asking("b", approval(2)), r.asking("c", approval(3)))
	spot := r.PositionOf(r.button("Allow", 1)).AddXY(5, 5)
	test.TapCanvas(r.Canvas(), spot)
	r.pressChord(fyne.KeyY) // the second card hasn't moved yet, but has only just got the chord
	r.apply(with(idle("a"), working))
	test.TapCanvas(r.Canvas(), spot)
	r.pressChord(fyne.KeyY)
	r.wantAsked("answer a 1 yes")
	r.Wait(card.SettleTime)
	test.TapCanvas(r.Canvas(), spot)
	r.Wait(card.SettleTime)
	r.wantInOrder("b · shop · Demo", "c · shop · Demo", control.Chord(r.Kit.Words, control.AllowChord)+" allows")
	r.pressChord(fyne.KeyN)
	r.wantAsked("answer b 2 yes", "answer c 3 no")
}

func TestChordsAnswerOnlyTheCardInViewThatShowsThem(t *testing.T) {
	r := overviewRig(t)
	question := approval(1)
	question.Kind, question.Tool, question.Card.Questions = chat.KindQuestion, nil, []chat.Question{{Text: "Which?"}}
	chats := []chat.Summary{r.asking("q", question)}
	for n := range chat.Position(12) {
		chats = append(chats, r.asking(fmt.Sprint("c", n+2), approval(n+2)))
	}
	r.settle(chats...)
	r.pressChord(fyne.KeyY)
	r.key(fyne.KeyEnd)
	r.Wait(card.SettleTime)
	r.pressChord(fyne.KeyY)
	r.key(fyne.KeyEscape)
	r.Wait(card.SettleTime)
	r.pressChord(fyne.KeyY)
	if len(r.asked) != 3 || r.asked[0] != "answer c2 2 yes" || r.asked[1] != "answer c13 13 yes" || r.asked[2] == "answer c3 3 yes" {
		t.Errorf("asked %q, want the first approval, the focused one, and one in view", r.asked)
	}
}

func TestWordsTypedInTheOverviewAreNeverLost(t *testing.T) {
	for name, c := range map[string]struct {
		then          func(*rig)
		reason, draft string
	}{
		"others come and go": {func(r *rig) {
			r.settle(idle("a"), r.asking("b", approval(3)), r.asking("c", approval(1)))
			r.typeText("!")
			r.key(fyne.KeyReturn)
		}, "too risky!", ""},
		"a new language": {func(r *rig) {
			r.content.SetSettings(settingsIn("fr"))
			r.Wait(card.SettleTime)
			r.Click("Refuser")
		}, "too risky", ""},
		"its chat is opened": {func(r *rig) {
			r.content.pane.Cards().Now, r.history.Page.Items = r.Now, []chat.Item{approval(3)}
			r.history.Open, r.history.Point.Sequence = r.history.Page.Items, 3
			r.settle(r.asking("b", approval(3)))
			r.content.Open("b")
			r.settle()
			r.Click("Deny")
		}, "too risky", ""},
		"it is cancelled": {func(r *rig) { r.apply(r.asking("b", approval(2))) }, "", "too risky"},
		"it goes out of sight": {func(r *rig) {
			r.content.Open("a")
			r.settle()
			r.apply(idle("b"))
		}, "", "too risky"},
		"the answer comes too late": {func(r *rig) {
			r.key(fyne.KeyReturn)
			r.refusal = chat.Refuse(chat.CardClosed, chat.Facts{})
			r.apply(idle("b"))
		}, "too risky", "too risky"},
		"Orca quits": {func(r *rig) { r.content.SaveLast() }, "", "too risky"},
	} {
		t.Run(name, func(t *testing.T) {
			r := overviewRig(t)
			r.settle(r.asking("a", approval(1)), r.asking("b", approval(2), approval(3)))
			r.ClickIn(r.button("Deny…", 3), 5, 5)
			r.Wait(card.SettleTime)
			r.typeText("too risky")
			if c.then(r); r.lastAnswer.Reason != c.reason || r.drafts["b"].Text != c.draft {
				t.Errorf("sent %q and kept %q, want %q and %q", r.lastAnswer.Reason, r.drafts["b"].Text, c.reason, c.draft)
			}
		})
	}
}

func TestChatWhoseCardsCannotBeReadStillHasARow(t *testing.T) {
	r := overviewRig(t)
	r.refusal = chat.Refuse(chat.HostClosed, chat.Facts{})
	r.settle(r.asking("a", approval(1)))
	r.wantInOrder("Needs you", "a", "Waiting for your answer")
}

func TestOverviewRowsHoldStillUnderThePointer(t *testing.T) {
	r := overviewRig(t)
	r.settle(with(idle("a"), interrupted), with(idle("b"), interrupted))
	button := r.button("Continue", 1)
	button.MouseIn(&desktop.MouseEvent{})
	r.ClickIn(button, 5, 5)
	r.apply(with(idle("a"), working))
	r.ClickIn(button, 5, 5) // which now says Stop
	r.wantAsked("send a " + r.Kit.Words.Text("cli.continueMessage"))
	r.settle(r.asking("c", approval(1)))
	r.wantInOrder("c · shop · Demo", "Stop", "a", "Continue", "b")
	button.MouseOut()
	r.tick(0)
	r.wantInOrder("b", "a")
}

func TestRestingPointerLeavesNoChatUnderAFalseHeading(t *testing.T) {
	r := overviewRig(t)
	r.settle(with(idle("a"), interrupted), with(idle("b"), interrupted))
	r.button("Continue", 1).MouseIn(&desktop.MouseEvent{})
	r.apply(with(idle("a"), working))
	r.tick(2 * time.Second)
	r.wantInOrder("Interrupted", "b", "Working", "a", "Working") // the heading, and what the row says
}

func TestFailedTurnIsContinuedFromItsRow(t *testing.T) {
	r := overviewRig(t)
	failed := func(id string, reason chat.Reason) chat.Summary {
		return with(idle(id), func(s *chat.Summary) { s.Verdict, s.Trouble = chat.Failed, chat.Refuse(reason, chat.Facts{}) })
	}
	r.settle(failed("a", chat.Overloaded), failed("b", chat.AgentMissing))
	r.ClickIn(r.button("Continue", 1), 5, 5)
	r.wantAsked("send a " + r.Kit.Words.Text("cli.continueMessage"))
}

func TestStopAllAsksWhenItIsMany(t *testing.T) {
	r := overviewRig(t)
	r.settle(with(idle("b"), working), r.asking("a", approval(1)), with(idle("i"), interrupted),
		with(idle("u"), func(s *chat.Summary) { s.Verdict = chat.Unconfirmed }))
	r.Click("Stop all")
	r.Click("Continue all")
	message := r.Kit.Words.Text("cli.continueMessage")
	r.wantAsked("stop all", "send u "+message, "send i "+message)
	r.settle(with(idle("c"), working))
	r.Click("Stop all")
	r.wantAsked()
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.wantAsked("stop all")
}

func TestStopAllAsksBeforeItEndsBackgroundWork(t *testing.T) {
	r := overviewRig(t)
	r.settle(with(idle("a"), working), with(idle("b"), func(s *chat.Summary) { s.Doing = &chat.Doing{Kind: chat.KindTask, Subject: "npm run dev"} }))
	r.Click("Stop all")
	r.wantAsked()
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.wantAsked("stop all")
}

func TestStopAllEndsBackgroundWorkWhileNoChatWorks(t *testing.T) {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) { s.Doing = &chat.Doing{Kind: chat.KindTask, Subject: "npm run dev"} }))
	r.content.trigger("overview.stopAll")
	if !r.content.covered() || !r.dialogSays("Stop one chat?") {
		t.Fatalf("the window says %q", r.Texts())
	}
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.wantAsked("stop all")
}

func manyUnread() (chats []chat.Summary) {
	for i := range 2500 {
		chats = append(chats, with(with(idle(fmt.Sprint("chat ", i)), finished), func(s *chat.Summary) { s.Since = began.Add(-time.Duration(i)) }))
	}
	return chats
}

func TestOverviewOfThousandsHasWidgetsOnlyForWhatIsInView(t *testing.T) {
	r := overviewRig(t)
	r.settle(manyUnread()...)
	r.key(fyne.KeyEnd)
	r.key(fyne.KeyUp)
	unnamed := func(label *control.Label) bool { return !strings.HasPrefix(label.Text(), "chat ") }
	if rows := len(slices.DeleteFunc(controltest.Find[*control.Label](r.content.overview), unnamed)); rows == 0 || rows > 19 {
		t.Errorf("%d rows are on show", rows)
	}
	row := r.Canvas().Focused().(fyne.CanvasObject)
	at := r.PositionOf(row)
	if r.settle(r.asking("a", approval(1)), idle("chat 7"), idle("chat 8")); r.PositionOf(row) != at {
		t.Errorf("what changed far above moved a row from %v to %v", at, r.PositionOf(row))
	}
	r.key(fyne.KeyReturn)
	r.wantComposer("chat 2498", "")
}

func BenchmarkOverviewOfThousandsTakesAnUpdate(b *testing.B) {
	r, chats := overviewRig(b), manyUnread()
	r.settle(chats...)
	for i := 0; b.Loop(); i++ {
		r.apply(with(chats[i%len(chats)], func(s *chat.Summary) { s.Since = began.Add(time.Duration(i)) }))
	}
}

func TestWheelScrollsALongCardAndThenTheOverview(t *testing.T) {
	r := overviewRig(t)
	long := approval(1)
	long.Tool.Subject = strings.Repeat("echo\n", 40)
	r.settle(r.asking("a", long), r.asking("b", approval(2), approval(3), approval(4), approval(5)))
	allow := r.button("Allow", 1)
	at := r.PositionOf(allow)
	turn := func() { // as test.Scroll would, if it gave the event a position
		all := controltest.Find[interface {
			fyne.CanvasObject
			fyne.Scrollable
		}](r.content.overview)
		topmost := all[len(all)-1]
		where := fyne.PointEvent{Position: at.AddXY(5, -50).Subtract(r.PositionOf(topmost))}
		topmost.Scrolled(&fyne.ScrollEvent{PointEvent: where, Scrolled: fyne.Delta{DY: -25}})
	}
	if turn(); r.PositionOf(allow) != at {
		t.Error("the overview moved before the card's text did")
	}
	for range 12 {
		turn()
	}
	if r.PositionOf(allow) == at {
		t.Error("the card keeps the wheel at its end")
	}
}

func TestNeedyChatsComeOldestFirst(t *testing.T) {
	r := overviewRig(t)
	r.settle(r.asking("a", approval(2)), r.asking("b", approval(3)), r.asking("c", approval(1)))
	if want := []Need{{"c", "c"}, {"a", "a"}, {"b", "b"}}; !slices.Equal(r.needs, want) {
		t.Errorf("the desktop is told %v, want %v", r.needs, want)
	}
	for _, id := range []chat.ID{"c", "a", "b", "c"} {
		r.chord(mod, fyne.KeyJ)
		r.wantComposer(id, "")
	}
}

func BenchmarkThousandsBeginAndEndATurnAtOnce(b *testing.B) {
	r, chats := newRig(b), manyUnread()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(chats), reflect.Swapper(chats))
	r.apply(chats...)
	for round := 0; b.Loop(); round++ {
		for i := range chats {
			c := &chats[i]
			c.Status, c.Unread = chat.Working, round%2 == 1
			if c.Since = began.Add(time.Duration(round*len(chats) + i)); c.Unread {
				c.Status = chat.Idle
			}
		}
		r.apply(chats...)
	}
}
