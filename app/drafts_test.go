package app

import (
	"os"
	"path/filepath"
	"testing"
)

// The stored draft can't be read at launch, so the composer starts empty.
func TestTextTypedBlindNeverReplacesTheStoredDraft(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("help")
	r.await("the send", func() bool { return r.draft() == "" })
	r.awaitIdle()
	r.do(func() { r.typeText("stored") })
	r.quit()

	journal := filepath.Join(r.profile, "agent-session-journal.db")
	r.must(os.Rename(journal, journal+".away"))
	r.must(os.Symlink(r.home, journal)) // a folder, which the file can later replace in one step
	r.launch("", "This chat can’t be loaded")
	r.do(func() { r.typeText("typed") })
	r.must(os.Rename(journal+".away", journal))
	r.await("both texts", func() bool { return r.draft() == "stored\n\ntyped" })
	r.quit()
	if _, draft := r.stored(); draft != "stored\n\ntyped" {
		t.Errorf("the stored draft is %q", draft)
	}
}
