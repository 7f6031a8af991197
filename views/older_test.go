package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestOlderFilesAreDeletedOnlyOnceTheUserAgrees(t *testing.T) {
	r, files := newRig(t, idle("a")), chat.OlderFiles{Uncopied: 3}
	if !r.content.command("older.command").off {
		t.Error("the command is there with no chat of the Electron Orca")
	}
	older := idle("b")
	older.Origin = &chat.Origin{Key: "electron:b"}
	r.apply(older)
	r.content.chats.OlderFiles = func(done func(chat.OlderFiles, *chat.Refusal)) {
		r.answers = append(r.answers, func() { done(files, nil) })
	}
	r.content.chats.DeleteOlderFiles = func(done func(chat.OlderFiles, *chat.Refusal)) {
		r.ask(func() { done(files, nil) }, "delete files")
	}
	if r.run("Delete copied Electron"); !r.Says("ready to delete") {
		t.Errorf("the window says %q", r.Texts())
	}
	files.Verified = 2
	r.run("Delete copied Electron")
	r.key(fyne.KeyReturn)
	r.wantAsked()

	r.run("Delete copied Electron")
	r.Canvas().FocusNext()
	r.key(fyne.KeyReturn)
	r.answer()
	if r.wantAsked("delete files"); !r.Says("deleted: 2") {
		t.Errorf("the window says %q", r.Texts())
	}
}

func TestMessageStaysInViewWhenItsChatCannotBeCopied(t *testing.T) {
	r, refusal := newRig(t, idle("a")), chat.Refuse(chat.ImportMismatch, chat.Facts{})
	update := chat.Update{Point: chat.Point{Epoch: 1, Sequence: 2}, Fresh: true, Owed: true, Page: &chat.Page{To: chat.End}}
	r.watcher.Updated(update)
	if r.watcher.Failed(refusal); !r.Says("can’t be loaded") {
		t.Errorf("the window says %q", r.Texts())
	}
	update.Page.Items = []chat.Item{{Position: 1, Kind: chat.KindMessage, State: chat.NotSent, Text: "next", Cause: refusal}}
	r.watcher.Updated(update)
	if r.watcher.Failed(refusal); r.Says("can’t be loaded") {
		t.Errorf("the window says %q", r.Texts())
	}
}
