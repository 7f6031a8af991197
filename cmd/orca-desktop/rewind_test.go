package main

import (
	"image"
	"strings"
	"testing"

	"orca/internal/testrig/mockmodel"
)

func TestRewindAndForkChangeWhatTheModelIsTold(t *testing.T) {
	u := newUser(t)
	for _, reply := range []string{"Noted apples.", "Noted pears.", "Noted plums.", "Noted figs."} {
		u.model.Script(mockmodel.Reply{mockmodel.Say(reply)})
	}
	u.Launch(u.folder)
	u.awaitComposer()
	u.send("Buy apples")
	u.sees("Noted apples.", "Worked for")
	u.send("Buy pears")
	u.sees("Noted pears.", "Worked for")

	u.editLast("Buy plums")
	u.Press("Return")
	u.awaitNoDialog()
	u.sees("Noted apples.", "Buy plums", "Noted plums.", "Worked for")
	u.wantRemembered("apples", "pears")

	u.editLast("Buy figs")
	fork := u.AwaitColour(accent, buttonSize).Min.Add(image.Pt(-30, 15)) // left of the button that rewinds
	u.Click(fork)
	u.awaitNoDialog()
	u.Await("the fork's draft", func() bool {
		u.Click(composer)
		u.Press("ctrl+a", "ctrl+c")
		return u.Clipboard() == "Buy figs"
	})
	u.Press("Return")
	u.sees("Noted apples.", "Buy figs", "Noted figs.")
	u.wantRemembered("apples", "plums")

	u.Press("ctrl+Tab")
	u.sees("Noted apples.", "Buy plums", "Noted plums.")
	u.Quit()
}

// editLast opens the last message for editing, and types over it.
func (u *user) editLast(text string) {
	u.Press("ctrl+e")
	u.AwaitNoColour(sidebar, image.Pt(200, 200)) // dimmed behind the dialog
	u.Press("ctrl+a")
	u.Type(text)
}

func (u *user) awaitNoDialog() { u.AwaitColour(sidebar, image.Pt(200, 200)) }

// wantRemembered checks the model's last request, and the transcript as it was last copied.
func (u *user) wantRemembered(kept, dropped string) {
	u.Helper()
	if last := u.model.Last(); !last.Mentions("Noted "+kept) || last.Mentions("Buy "+dropped) || last.Mentions("Noted "+dropped) {
		u.Errorf("the model should hear of %s and not of %s", kept, dropped)
	}
	if shown := u.Clipboard(); strings.Contains(shown, dropped) {
		u.Errorf("the transcript still has %s:\n%s", dropped, shown)
	}
}
