package app

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/api"
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("runs other processes")
	}
}

func (r *rig) statuses() (statuses []chat.Status) {
	chats, err := api.NewClient(r.profile).List(r.t.Context(), false)
	r.must(err)
	for _, summary := range chats {
		statuses = append(statuses, summary.Status)
	}
	return statuses
}

func TestWindowAttachesToAServedProfileAndLeavesItsAgentsAlone(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	r.useDefaultProfile()
	r.serve(r.profile)
	r.launch("", "Welcome")
	var said bytes.Buffer
	if code := Run(t.Context(), Launch{Dir: r.project, Stderr: &said}); code != exitDone || said.Len() > 0 {
		t.Fatalf("the second launch: exit code %d, and %q", code, &said)
	}
	r.awaitText("What shall we do")
	r.enter("hello")
	r.awaitText("Allow")
	r.quitBy(func() { r.toolkit.windows[0].clickClose() })
	if got := r.statuses(); !slices.Equal(got, []chat.Status{chat.Waiting}) {
		t.Errorf("after the window has gone, the chats are %q", got)
	}
}

func TestWindowOutlivesItsHostAndCanRunTheChatsItself(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	s := r.serve(r.profile)
	r.launch(r.project, "What shall we do")
	s.stop()
	r.awaitTitles("Can’t reach the background host — Orca")
	r.do(func() { r.typeText("typed ") }) // in a chat that is still empty for the host
	r.eventually("the draft to be kept", func() bool { return len(readOutbox(r.profile).held.Drafts) > 0 })
	s.start()
	r.awaitTitles("Orca")
	s.stop()
	r.awaitText("Can’t reach the background host")
	r.do(func() { r.typeText("meanwhile") })
	r.press("Run chats in this window")
	r.awaitTitles("Orca")
	r.enter("")
	r.awaitText("Allow")
	r.do(func() { r.toolkit.windows[0].clickClose() })
	r.awaitText("Quit anyway") // they are its own again
	r.quit()
	if items, _ := r.stored(); !slices.Equal(messages(items), []string{"typed meanwhile: accepted"}) {
		t.Errorf("stored %q", messages(items))
	}
}

func TestBackgroundHostOutlivesTheWindowUntilItIsNotNeeded(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	r.settings(`"keepWorking": true,`)
	client := api.NewClient(r.profile)
	t.Cleanup(func() { // whatever failed, it must not stay
		_ = os.Remove(filepath.Join(r.profile, "settings.json"))
		_ = client.StopAll(context.WithoutCancel(t.Context()))
	})
	r.launch(r.project, "What shall we do")
	r.enter("hello")
	r.awaitText("Allow")
	r.quitBy(func() { r.toolkit.windows[0].clickClose() })

	r.settings("")
	r.launch("", "Allow")
	r.quit()
	if got := r.statuses(); !slices.Equal(got, []chat.Status{chat.Waiting}) {
		t.Errorf("with work left and the setting off, the chats are %q", got)
	}
	r.must(client.StopAll(t.Context()))
	r.eventually("the host to exit", func() bool { return !answers(t.Context(), r.profile) })
	r.launch("", "hello")
	if version, err := client.Version(t.Context()); err != nil || !version.Window {
		t.Errorf("the host is then %+v, %v", version, err)
	}
}
