package views

import (
	"log/slog"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestChatThatPanicsInTheWindowFailsAlone(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	r := newRig(t, idle("a"), idle("b"))
	r.typeText("kept")
	items := []chat.Item{{Position: 2, Kind: chat.KindReply, State: chat.Done, Text: "hello"}}
	r.watcher.Updated(chat.Update{Page: &chat.Page{To: chat.End, Items: items}})
	r.watcher.Updated(chat.Update{Page: &chat.Page{From: 3, To: 1}}) // no host sends this, and the fold panics
	if r.wantComposer("a", "kept"); !r.Says(r.Kit.Words.Text("reason.internalFault")) {
		t.Errorf("the window says %q", r.Texts())
	}
	r.chord(mod, fyne.Key2)
	if r.wantComposer("b", ""); r.Says("can’t be loaded") {
		t.Errorf("the next chat says %q", r.Texts())
	}
	r.chord(mod, fyne.Key1)
	r.wantComposer("a", "kept")
}
