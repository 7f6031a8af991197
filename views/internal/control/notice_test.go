package control_test

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

func TestNoticeCopiesTheCommandThatHelps(t *testing.T) {
	w := controltest.New(t, "en")
	notice := control.NewNotice(w.Kit, chat.Refuse(chat.AgentSignedOut, chat.Facts{Agent: "Claude", Command: "claude auth login"}), nil)
	w.Fill(notice, 500, notice.HeightFor(500))

	w.Click("")
	if got := fyne.CurrentApp().Clipboard().Content(); got != "claude auth login" || !w.Says(got) {
		t.Errorf("copied %q from a notice that says %q", got, w.Texts())
	}
}
