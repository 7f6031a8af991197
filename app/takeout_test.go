package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/host"
)

func TestChatIsExportedCopiedAndBackedUpInTheWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the whole window")
	}
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("What is *here*?")
	r.awaitText("What is *here*?")
	run := func(command string) {
		r.do(func() { r.chord(0, fyne.KeyK) })
		r.enter(command)
	}
	const message = `> What is \*here\*?`

	r.write(filepath.Join(r.home, "chat.md"), "old")
	run("Export as Markdown")
	r.awaitText("Where to save")
	r.enter("~/chat.md")
	r.press("Replace")
	r.awaitText("Exported to chat.md")
	if saved, err := os.ReadFile(filepath.Join(r.home, "chat.md")); !strings.Contains(string(saved), message) {
		t.Errorf("saved %q (%v)", saved, err)
	}

	run("Copy chat as Markdown")
	r.await("the clipboard", func() bool { return strings.Contains(fyne.CurrentApp().Clipboard().Content(), message) })

	run("Back up")
	r.awaitText("Where to save")
	r.enter(filepath.Join(r.profile, "agent-session-journal.db"))
	r.awaitText("so it was left alone")
	restored := t.TempDir()
	r.enter(filepath.Join(restored, "agent-session-journal.db"))
	r.awaitText("Backed up to")
	h := host.OpenReadOnly(restored)
	defer h.Close()
	if list, err := h.List(t.Context(), false); len(list) != 1 {
		t.Errorf("the backup holds %+v (%v)", list, err)
	}
}
