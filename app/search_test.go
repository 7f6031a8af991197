package app

import (
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/api"
)

// closedChat has the running app store messages that no agent takes, and close their chat.
func (r *rig) closedChat(messages ...string) chat.ID {
	r.t.Helper()
	ctx, client := r.t.Context(), api.NewClient(r.profile)
	record, err := client.Create(ctx, "claude", r.project)
	r.must(err)
	for _, text := range messages {
		r.must(client.Send(ctx, record.ID, "", chat.Content{Text: text}))
	}
	r.must(client.CloseChat(ctx, record.ID))
	return record.ID
}

func (r *rig) awaitMatch(text string) {
	r.t.Helper()
	r.await("the match "+text, func() bool {
		return r.find(func(o fyne.CanvasObject) bool {
			reader, marks := o.(interface{ CurrentMatch() string })
			return marks && reader.CurrentMatch() == text
		}) != nil
	})
}

func TestPaletteAndFindBarReachMatchesThatAreNotLoaded(t *testing.T) {
	if testing.Short() {
		t.Skip("starts the app")
	}
	r, filler := newRig(t), slices.Repeat([]string{"Nothing here."}, 130)
	r.settings(`"queueing": false, `)
	r.launch(r.project, filepath.Base(r.project))
	r.closedChat(slices.Concat([]string{"A ZEBRA first."}, filler, []string{"The Zébra crossing."}, filler)...)
	r.closedChat("zebra alone")
	r.keys(fyne.KeyK)
	r.enter("zebra cross")
	r.awaitMatch("Zébra cross")

	r.keys(fyne.KeyF)
	r.do(func() { r.typeText("zebra") })
	r.awaitText("2 of 2")
	r.enter("")
	r.awaitMatch("ZEBRA")
}
