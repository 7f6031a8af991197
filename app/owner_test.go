package app

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/profile"
)

// useDefaultProfile moves the rig to the default profile of its scratch home.
func (r *rig) useDefaultProfile() {
	r.t.Setenv(profile.DesktopVariable, "")
	r.t.Setenv("AppData", r.home)
	owned, err := profile.Acquire(profile.DesktopVariable)
	r.must(err)
	r.must(owned.Release())
	r.must(os.CopyFS(owned.Dir, os.DirFS(r.profile)))
	r.profile = owned.Dir
}

func TestSecondLaunchHandsItsFolderToTheWindow(t *testing.T) {
	r := newRig(t)
	r.useDefaultProfile()
	r.launch("", "Welcome")
	r.must(os.Mkdir(filepath.Join(r.project, "shop"), 0o700))
	t.Chdir(r.project)
	for _, dir := range []string{"", "shop"} {
		var said bytes.Buffer
		if code := Run(t.Context(), Launch{Dir: dir, Stderr: &said}); code != 0 || said.Len() > 0 {
			t.Errorf("with %q: exit code %d, and %q", dir, code, &said)
		}
	}
	r.awaitText("What shall we do in shop?")
}

// The owner here has the lock and no socket, as one has that is quitting.
func TestLaunchTakesOverFromAnOwnerThatGoes(t *testing.T) {
	r := newRig(t)
	r.useDefaultProfile()
	owner, err := profile.Acquire(profile.DesktopVariable)
	r.must(err)
	time.AfterFunc(3*handOverPause, func() { _ = owner.Release() })
	r.launch(r.project, "What shall we do")
}

func TestChangesThroughTheSocketShowLive(t *testing.T) {
	r := newRig(t)
	r.launch("", "Welcome")
	client, ctx := api.NewClient(r.profile), t.Context()
	record, err := client.Create(ctx, "demo", r.project)
	r.must(err)
	r.must(client.Send(ctx, record.ID, "", chat.Content{Text: "from afar"}))
	r.await("the new chat's row", func() bool {
		r.chord(0, fyne.Key1)
		return r.says("from afar")
	})
	r.awaitText("Allow")
	r.must(client.Send(ctx, record.ID, "", chat.Content{Text: "and later this"}))
	r.awaitText("and later this")
	r.must(client.Stop(ctx, record.ID))
	r.awaitText("Paused")

	r.must(client.CloseChat(ctx, record.ID))
	r.awaitText("Welcome")
	r.must(client.Reopen(ctx, record.ID))
	r.await("the reopened chat's row", func() bool {
		r.chord(0, fyne.Key1)
		return r.says("and later this")
	})
	r.must(client.Delete(ctx, record.ID))
	r.awaitText("Welcome")

	r.quit()
	if _, err := client.Version(ctx); err == nil || chat.RefusalOf(err).Reason != chat.HostAbsent {
		t.Errorf("after the window has gone, its socket answers %v", err)
	}
}
