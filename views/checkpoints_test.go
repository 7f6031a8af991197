package views

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document"
	"orca/views/internal/document/documenttest"
)

// restoringRig is talkingRig with a checkpoint before "second". Each preview has a new key.
func restoringRig(t *testing.T, can chat.Abilities) *rig {
	r := talkingRig(t, can)
	r.history.Page.Items[2].Checkpoint = 3
	r.watcher.Updated(r.history)
	previews := 0
	restoration := chat.Restoration{Others: []string{"mine.go"}, UndoKey: "back", Files: []chat.ChangedFile{
		{Change: chat.Change{Path: "cart.go", Added: 1}, How: chat.FileModified}, {Change: chat.Change{Path: "mine.go"}, How: chat.FileDeleted},
	}}
	r.content.checkpoints = Checkpoints{
		Preview: func(id chat.ID, position chat.Position, done func(chat.Restoration, *chat.Refusal)) {
			previews++
			restoration.Key = fmt.Sprint("key", previews)
			r.ask(func() { done(restoration, nil) }, "preview", id, position)
		},
		Restore: func(id chat.ID, position chat.Position, key string, done func(chat.Restoration, *chat.Refusal)) {
			r.ask(func() { done(restoration, r.refusal) }, "restore", id, position, key)
		},
		Rewind: func(in chat.Record, position chat.Position, _ string, content chat.Content, key string, done func(chat.Restoration, *chat.Refusal, bool)) {
			r.ask(func() { done(restoration, r.refusal, false) }, "restore and rewind", in.ID, position, content.Text, key)
		},
	}
	return r
}

func (r *rig) pickReach(index int) {
	controltest.Find[*control.Segment](r.Canvas().Overlays().Top())[index].Tapped(nil)
}

func (r *rig) confirmDialog() {
	buttons := r.dialogButtons()
	buttons[len(buttons)-1].Tapped(nil)
}

func TestFilesGoBackWithAnEditOnlyAsTheyWereShown(t *testing.T) {
	r := restoringRig(t, chat.Abilities{Rewind: true})
	r.editLast()
	r.pickReach(1)
	r.key(fyne.KeyReturn) // with nothing shown yet
	r.answer()
	r.wantDialog("second", "2 files will change", "edits in 1 file that you or another chat")
	list := controltest.Find[*document.View](r.Canvas().Overlays().Top())[0]
	documenttest.Screen{T: t, Reader: &list.Reader}.Want("cart.go")

	r.refusal = chat.Refuse(chat.PreviewOutdated, chat.Facts{})
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantDialog("second", "changed since the preview")
	r.refusal = nil
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantAsked("preview a 3", "restore and rewind a 3 second key1", "preview a 3", "restore and rewind a 3 second key2")
	if r.content.covered() || !r.Says("Restored 2 files") {
		t.Errorf("the window says %q", r.Texts())
	}
}

func TestFilesAloneGoBackAndTheToastAsksOnlyIfMoreHasChanged(t *testing.T) {
	r := restoringRig(t, chat.Abilities{Rewind: true})
	r.editLast()
	r.pickReach(2)
	r.answer()
	r.confirmDialog()
	r.answer()

	r.refusal = chat.Refuse(chat.PreviewOutdated, chat.Facts{})
	controltest.Find[*control.Button](r.content.frame.toast)[0].Tapped(nil)
	r.answer()
	r.wantOnTop("Undo this restore?", "2 files will change")
	r.refusal = nil
	r.confirmDialog()
	r.wantAsked("preview a 3", "restore a 3 key1",
		fmt.Sprint("restore a ", chat.End, " back"), fmt.Sprint("preview a ", chat.End), fmt.Sprint("restore a ", chat.End, " key2"))
}

func TestFilesAreRestoredForAnAgentThatCannotRewind(t *testing.T) {
	r := restoringRig(t, chat.Abilities{})
	r.run("Restore files to before")
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantOnTop("second", "The conversation stays")
	r.confirmDialog()
	r.answer()
	r.wantAsked("preview a 3", "restore a 3 key1")

	note := chat.Item{Kind: chat.KindNote, State: chat.Done, Checkpoint: 6, Cause: chat.Refuse(chat.FilesRestored, chat.Facts{Name: "second"})}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1, Sequence: 7}, Rows: []chat.Row{{Sequence: 7, Position: 7, Item: &note}}})
	r.screen().Click("Undo…")
	r.wantAsked("preview a 7")
}
