package journal

import (
	"testing"

	"orca/chat"
	"orca/internal/testrig/oldprofile"
)

func TestElectronOrcasDatabaseIsNamedAndNeverTouched(t *testing.T) {
	for _, inUse := range []bool{true, false} {
		dir := t.TempDir()
		db := oldprofile.Shared(t, dir, 4, oldprofile.Chat{ID: "a", Rows: oldprofile.Turn("1", "hello", "hi")})
		defer db.Close()
		if !inUse {
			db.Close()
		}
		path, before := oldprofile.SharedFile(dir), oldprofile.State(t, dir)
		_, opened := Open(path)
		_, read := OpenFrozen(path, nil)
		_, salvaged := Salvage(path, func() {})
		for _, got := range []*chat.Refusal{chat.RefusalOf(opened), chat.RefusalOf(read), chat.RefusalOf(salvaged), Check(path).Trouble} {
			if got == nil || got.Reason != chat.JournalIsElectrons || got.Facts.Path != path {
				t.Errorf("got %+v", got)
			}
		}
		if after := oldprofile.State(t, dir); after != before {
			t.Errorf("the profile was\n%s\nand is\n%s", before, after)
		}
	}
}
