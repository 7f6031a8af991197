package app

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/api"
)

func TestReasonTypedInTheOverviewJoinsTheDraftOfAChatNeverOpened(t *testing.T) {
	if testing.Short() {
		t.Skip("runs an agent")
	}
	r := newRig(t)
	r.write(filepath.Join(r.profile, windowFile), `{"overview": true}`)
	r.launch("", "Nothing needs you")
	client, ctx := api.NewClient(r.profile), t.Context()
	record, err := client.Create(ctx, "demo", r.project)
	r.must(err)
	r.must(client.SetOptions(ctx, record.ID, chat.Options{Mode: "plan"}))
	r.must(client.Send(ctx, record.ID, "", chat.Content{Text: "hello"}))
	r.must(client.SaveDraft(ctx, record.ID, chat.Content{Text: "stored"}))
	r.awaitText("1 needs you")
	r.await("a field for a reason", func() bool { // the card ignores its first half second
		if deny, found := r.find(func(o fyne.CanvasObject) bool { return labelOf(o) == "Request changes…" }).(fyne.Tappable); found {
			deny.Tapped(nil)
		}
		return r.draft() == ""
	})
	r.do(func() {
		r.typeText("typed")
		if windows := r.toolkit.Driver().AllWindows(); !strings.HasPrefix(windows[len(windows)-1].Title(), "(1) ") {
			t.Errorf("the title is %q", windows[len(windows)-1].Title())
		}
	})
	r.press("Stop all")
	r.await("both texts to be stored", func() bool {
		draft, _ := client.Draft(ctx, record.ID)
		return draft.Text == "stored\n\ntyped"
	})
}
