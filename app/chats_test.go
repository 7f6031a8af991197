package app

import (
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
)

// askedForTrust sends a message to Claude Code in a project that has servers of its own.
func askedForTrust(t *testing.T) *rig {
	r := newRig(t)
	r.write(filepath.Join(r.profile, windowFile), `{"agent": "claude"}`)
	r.write(filepath.Join(r.project, ".mcp.json"), `{"mcpServers": {"a": {"command": "a"}}}`)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("hello")
	r.awaitText("Don’t trust")
	return r
}

func TestFirstLaunchWithAFolderAndNoAgentInstalledOpensDemo(t *testing.T) {
	r := newRig(t)
	r.write(filepath.Join(r.profile, windowFile), `{}`)
	r.launch(r.project, "Demo works offline")
}

func TestTrustIsAskedOnceAndBeforeTheMessageGoes(t *testing.T) {
	r := askedForTrust(t)
	r.do(func() { r.canvas().OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyEscape}) })
	r.await("the question again", func() bool {
		if r.draft() == "hello" {
			r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		}
		return r.says("Don’t trust")
	})
	r.do(r.canvas().FocusPrevious)
	r.enter("")
	r.await("the send", func() bool { return r.draft() == "" })
	r.awaitIdle() // or the next would be a follow-up
	r.enter("again")
	r.await("the second send", func() bool { return r.draft() == "" })
	r.quit()
	if items, _ := r.stored(); !slices.Equal(messages(items), []string{"hello: not_sent", "again: not_sent"}) {
		t.Errorf("stored %q; with no agent to take them, both should be kept", messages(items))
	}
}

func TestQuitDuringTheQuestionSendsNothingAndKeepsTheText(t *testing.T) {
	r := askedForTrust(t)
	r.quit()
	if items, draft := r.stored(); len(items) > 0 || draft != "hello" {
		t.Errorf("stored %q with the draft %q", messages(items), draft)
	}
}

func TestFollowUpsOutliveARestartAndGoOutAsEdited(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("first")
	r.awaitText("Allow")
	for _, text := range []string{"unwanted", "second"} {
		r.enter(text)
		r.await("the follow-up", func() bool { return r.draft() == "" && r.says(text) })
	}
	r.quit()

	r.launch("", "Paused · 2 follow-ups")
	r.keys(fyne.KeyU, fyne.KeyRight, fyne.KeyRight, fyne.KeyReturn)
	r.awaitGone("unwanted")
	r.keys(fyne.KeyU, fyne.KeyRight, fyne.KeyReturn)
	r.enter(" thoughts")
	r.awaitGone("Edit follow-up")
	r.press("Resume")
	r.allow("second thoughts")
	r.quit()
	if items, _ := r.stored(); !slices.Equal(messages(items), []string{"first: accepted", "second thoughts: accepted"}) {
		t.Errorf("stored %q", messages(items))
	}
}
