package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestOlderFilesAreDeletedOnlyOnceTheUserAgrees(t *testing.T) {
	r, files := newRig(t, idle("a")), chat.OlderFiles{Uncopied: 3}
	if !r.content.find("older.command").off {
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
