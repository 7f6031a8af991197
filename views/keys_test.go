package views

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/control/controltest"
)

// dock shows an approval in place of the last, and waits until it can be answered.
func (r *rig) dock(position chat.Position) {
	item := askingToRun(position)
	rows := []chat.Row{{Position: position - 1}, {Position: position, Item: &item}}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: int64(position)}, Rows: rows})
	dock := controltest.Find[*card.Dock](r.Content())[0]
	dock.Now = func() time.Time { return time.Now().Add(r.Now().Sub(time.Unix(1e9, 0))) }
	r.Wait(time.Second)
}

func TestHeldChordAnswersOneCard(t *testing.T) {
	for key, choice := range map[fyne.KeyName]string{fyne.KeyY: "yes", fyne.KeyN: "no"} {
		r := newRig(t, with(idle("a"), waiting))
		r.dock(1)
		r.chord(modShift, key)
		r.dock(2)
		for range 100 {
			r.chord(modShift, key)
			r.Wait(40 * time.Millisecond)
		}
		r.wantAsked("answer a 1 " + choice)

		r.Canvas().Focused().(desktop.Keyable).KeyUp(&fyne.KeyEvent{Name: key})
		r.chord(modShift, key)
		r.dock(3)
		r.Wait(longestRepeatDelay) // its release went unheard
		r.chord(modShift, key)
		r.wantAsked("answer a 2 "+choice, "answer a 3 "+choice)
	}
}

func askingToRun(position chat.Position) chat.Item {
	choices := []chat.Choice{{ID: "yes", Effect: chat.Allow}, {ID: "no", Effect: chat.Deny, TakesReason: true}}
	return chat.Item{Position: position, Kind: chat.KindApproval, State: chat.Pending, Tool: &chat.Tool{Action: chat.Run, Subject: "ls"}, Card: &chat.Card{Choices: choices}}
}

func TestEscapeGoesBackFromCheckAgents(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	r.chord(mod, fyne.Key2)
	r.answer()
	r.typeText("half")
	r.run("Check agents")
	if r.content.frame.welcome == nil {
		t.Fatal("the agents aren't on show")
	}
	r.key(fyne.KeyEscape)
	r.wantComposer("b", "half")

	r.run("Check agents")
	r.content.Apply(chat.Statuses{Removed: []chat.ID{"b"}})
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "")
}
