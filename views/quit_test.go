package views

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

// pressQuit is Mod+Q, which on macOS is the system's and arrives as the close button does.
func (r *rig) pressQuit() {
	if hasMenuBar {
		r.content.AskToQuit()
	} else {
		r.chord(mod, fyne.KeyQ)
	}
}

func TestQuitNamesWhatItWouldCut(t *testing.T) {
	background := func(s *chat.Summary) {
		s.Unread, s.Doing = true, &chat.Doing{Kind: chat.KindTask, Subject: "npm run dev"}
	}
	for says, state := range map[string]func(*chat.Summary){
		"b  Demo · Working": working, "b  Waiting for your answer": waiting, "b  In the background: npm run dev": background,
	} {
		r := newRig(t, idle("a"), with(idle("b"), state))
		r.content.sidebar.Tick(idle("b").Active)
		r.pressQuit()
		r.pressQuit()         // held down
		r.content.AskToQuit() // the close button
		labels := controltest.Find[*control.Label](r.Canvas().Overlays().Top())
		if !slices.ContainsFunc(labels, func(l *control.Label) bool { return l.Text() == says }) {
			t.Errorf("the question doesn't say %q", says)
		}
		r.key(fyne.KeyReturn)
		r.wantComposer("a", "")
		r.wantAsked()
		if hasMenuBar { // where a second press doesn't say yes
			continue
		}
		for range 2 {
			r.content.keyUp()
			r.pressQuit()
		}
		r.wantAsked("quit")
	}
}

func TestQuitDoesNotAskWhenNothingRuns(t *testing.T) {
	r := newRig(t, idle("a"), with(idle("b"), interrupted), with(idle("c"), finished))
	r.pressQuit()
	r.wantAsked("quit")
}
