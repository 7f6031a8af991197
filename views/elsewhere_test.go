package views

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
)

func TestAFileOnAnotherMachineIsNeverOpenedHere(t *testing.T) {
	r := remoteRig(t, with(idle("a"), func(s *chat.Summary) { s.Dir, s.Project = `C:\src\shop`, `C:\src\shop` }))
	clipboard := fyne.CurrentApp().Clipboard()
	r.content.paneIntents().OpenPath("api/main.go", 3)
	if r.Click("Copy path"); clipboard.Content() != `C:\src\shop\api\main.go` {
		t.Errorf("copied %q", clipboard.Content())
	}
	if r.run("copy the folder"); clipboard.Content() != `C:\src\shop` || !r.Says("in shop") {
		t.Errorf("copied %q, and the window says %q", clipboard.Content(), r.Texts())
	}
	r.wantAsked()
}

func TestAFolderOnAnotherMachineIsTypedAndNeverPickedByTheSystem(t *testing.T) {
	r := remoteRig(t, idle("a"))
	r.content.desktop.Browse = func(typed string, found func(string, bool, []string)) {
		found(`C:\Users\kim\shop`, typed == `C:\Users\kim\shop\`, []string{`C:\Users\kim\shop`})
	}
	r.chord(mod, fyne.KeyO)
	r.typeText("~/sh")
	r.key(fyne.KeyReturn)
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantAsked("probe claude", `create claude C:\Users\kim\shop`)
}

func TestOnlyPicturesAreAttachedForAnotherMachine(t *testing.T) {
	r := remoteRig(t, idle("a"))
	r.attached = Attached{Images: []chat.Image{{ID: "1", Name: "a.png"}}, Files: []string{"notes.txt"}}
	r.chord(modShift, fyne.KeyA)
	r.wantComposer("a", "")
	if len(r.drafts["a"].Images) != 1 || !r.Says("“notes.txt” is on this computer") {
		t.Errorf("the draft is %v, and the window says %q", r.drafts["a"], r.Texts())
	}
}

func TestAdviceNamesTheMachineToFollowItOn(t *testing.T) {
	r := remoteRig(t, idle("a"))
	r.content.report("a")(chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: "claude login"}))
	if !r.Says("Run in a terminal on mini: claude login") {
		t.Errorf("the window says %q", r.Texts())
	}
	r.content.SetLink(Link{Machine: "mini", State: Lost, Cause: chat.Refuse(chat.HostKeyUnknown, chat.Facts{Host: "mini", Command: "ssh mini"})})
	if !r.Says("Run in a terminal: ssh mini") {
		t.Errorf("the banner says %q", r.Texts())
	}
	r.content.SetLink(onMini)
	r.content.manageAgents()
	for _, button := range controltest.Find[*control.Button](r.content.preferences) {
		if button.Label() == r.content.kit.Words.Text("preferences.addAgent") {
			t.Error("an agent for this machine can be added to another's list")
		}
	}
}

func TestAgentsOfALostHostAreUnknownUntilItIsBack(t *testing.T) {
	r := remoteRig(t, idle("a"))
	r.content.desktop.Post = func(f func()) { r.answers = append(r.answers, f) }
	unknown := func() bool {
		r.answer()
		return slices.ContainsFunc(controltest.Find[*control.Label](r.content.preferences), func(l *control.Label) bool { return l.Text() == "Unknown" })
	}
	r.content.SetLink(miniLost)
	if r.content.manageAgents(); !unknown() {
		t.Error("an agent that can't be asked has a state")
	}
	r.wantAsked()
	if r.content.SetLink(onMini); unknown() {
		t.Error("the agents are still unknown")
	}
	r.wantAsked("probe claude", "probe demo")
}
