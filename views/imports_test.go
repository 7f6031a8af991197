package views

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

// importRig returns a window whose host has a profile to offer, and the way to tell it of the latest import.
func importRig(t *testing.T) (r *rig, tell func(chat.Import)) {
	r = newRig(t, idle("a"))
	var progress func(chat.Import)
	r.content.imports.intents = Imports{
		Found: func(found func([]string)) { r.answers = append(r.answers, func() { found([]string{"/old"}) }) },
		Begin: func(path string, upload bool, told func(chat.Import)) func() {
			progress = told
			r.ask(nil, "import", path, upload)
			return func() { r.ask(nil, "cancel") }
		},
	}
	return r, func(state chat.Import) { progress(state) }
}

func (r *rig) wantImportBar(want string) {
	r.t.Helper()
	if got := r.content.frame.importBar.content.label.Text(); !strings.HasPrefix(got, want) {
		r.t.Errorf("the bar says %q, want %q", got, want)
	}
}

func TestImportShowsProgressBlocksNothingAndCanBeCancelled(t *testing.T) {
	r, tell := importRig(t)
	r.run("Import…")
	r.key(fyne.KeyReturn)
	r.wantAsked("import /old false")
	tell(chat.Import{State: chat.Running, Found: 12, Handled: 2, Progress: 0.4})
	r.wantImportBar("Importing chat 3 of 12… 40%")
	r.wantComposer("a", "")

	r.pressQuit()
	r.wantOnTop("Quitting cancels the import")
	r.key(fyne.KeyReturn)

	r.run("Cancel import")
	r.wantAsked("cancel")
	tell(chat.Import{State: chat.Cancelled, Chats: []chat.Imported{{Chat: "b", Outcome: chat.Copied}}})
	r.content.SetSettings(settingsIn("es"))
	r.wantImportBar("Se canceló la importación. Los chats ya importados se conservan. Vuelve a importar para traer el resto. Se importó 1 chat.")
}

func TestImportedChatsAreGivenAFolder(t *testing.T) {
	r, tell := importRig(t)
	r.content.beginImport("/old", false)
	tell(chat.Import{State: chat.Done, Chats: []chat.Imported{
		{Chat: "b", Outcome: chat.Copied, NeedsFolder: true}, {Chat: "c", Outcome: chat.Present, NeedsFolder: true},
	}})
	r.wantImportBar("Imported 1 chat. 1 chat was already here. 2 chats need a folder")
	r.run("Give chats a folder")
	r.key(fyne.KeyReturn)
	r.answer()
	r.wantAsked("import /old false", "pick", "move b /src/picked", "move c /src/picked")
	if got := r.content.homeless(); got != nil {
		t.Errorf("%v have no folder", got)
	}
}

func TestBarForgetsAChatThatGotItsFolderAnotherWay(t *testing.T) {
	r, tell := importRig(t)
	r.content.beginImport("/old", false)
	r.apply(with(idle("b"), func(s *chat.Summary) { s.Dir, s.Project, s.Origin = "", "", &chat.Origin{} }))
	tell(chat.Import{State: chat.Done, Chats: []chat.Imported{{Chat: "b", Outcome: chat.Copied, NeedsFolder: true}}})
	r.apply(idle("b"))
	if bar := &r.content.frame.importBar.content; bar.label.Text() != "Imported 1 chat." || len(bar.buttons) != 1 {
		t.Errorf("the bar says %q, with %d buttons", bar.label.Text(), len(bar.buttons))
	}
}

func TestSeveralFilesAreImportedInTurnWithOneResult(t *testing.T) {
	r, tell := importRig(t)
	r.content.beginImport("/one", true)
	r.content.beginImport("/two", true)
	r.wantAsked("import /one true")
	tell(chat.Import{State: chat.Errored, Trouble: chat.Refuse(chat.ImportUnknown, chat.Facts{Path: "/one"})})
	r.wantAsked("import /two true")
	tell(chat.Import{State: chat.Done, Chats: []chat.Imported{{Chat: "b", Outcome: chat.Copied}}})
	r.wantImportBar("Imported 1 chat. Skipped 1 chat.")
	if got := r.content.importRemarks(); len(got) != 1 || !strings.HasPrefix(got[0].Lines[0], "/one holds nothing") {
		t.Errorf("the remarks are %+v", got)
	}
}
