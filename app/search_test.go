package app

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/journal"
)

// closedChats stores a closed chat for each list of replies. Each ends with one more.
func (r *rig) closedChats(histories ...[]string) (ids []chat.ID) {
	j, err := journal.Open(filepath.Join(r.profile, journal.FileName))
	r.must(err)
	for i, replies := range histories {
		id := chat.ID(fmt.Sprint("closed", i))
		r.must(j.Create(chat.Record{ID: id, Agent: "demo", Dir: r.project, Project: r.project}))
		r.must(j.Write(id, journal.Transition{func(tx *journal.Tx) error {
			for _, text := range append(replies, "The end.") {
				tx.Add("", chat.Item{Kind: chat.KindReply, State: chat.Done, Text: text})
			}
			return nil
		}}))
		ids = append(ids, id)
	}
	r.must(j.Close())
	return ids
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
	r, filler := newRig(t), slices.Repeat([]string{"Nothing here."}, 300)
	r.closedChats([]string{"zebra alone"}, slices.Concat([]string{"A ZEBRA first."}, filler, []string{"The Zébra crossing."}, filler))
	r.launch(r.project, filepath.Base(r.project))
	r.keys(fyne.KeyK)
	r.enter("zebra cross")
	r.awaitMatch("Zébra cross")

	r.keys(fyne.KeyF)
	r.do(func() { r.typeText("zebra") })
	r.awaitText("2 of 2")
	r.enter("")
	r.awaitMatch("ZEBRA")
}
