package app

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/internal/testrig/notifications"
)

func TestCardOutOfViewIsNotifiedAndAClickLeadsToIt(t *testing.T) {
	r := newRig(t)
	desktop := notifications.Start(t)
	r.launch(r.project, filepath.Base(r.project))
	r.do(func() { r.toolkit.Lifecycle().(interface{ OnExitedForeground() func() }).OnExitedForeground()() })
	r.enter("Hello")
	note := desktop.Next()
	if note.Title == "" || !strings.HasPrefix(note.Body, "Wants to edit") {
		t.Errorf("got %+v", note)
	}
	r.do(func() { r.chord(0, fyne.KeyK) })
	r.enter("Check agents")
	r.awaitText("Welcome")
	desktop.Click(note.ID)
	r.awaitGone("Welcome")
	r.do(func() { r.toolkit.Lifecycle().(interface{ OnEnteredForeground() func() }).OnEnteredForeground()() })
	if got := desktop.Next(); got != (notifications.Call{ID: note.ID, Closed: true}) {
		t.Errorf("once the chat is read, got %+v", got)
	}
}
