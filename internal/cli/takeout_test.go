package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/journal"
)

func TestExportAndBackupOfAnotherMachineAreSavedOnThisOne(t *testing.T) {
	l := newLaptop(t)
	id := l.do("chat", "new", "--agent", "actor", "--dir", "~")
	l.Far.Do("chat", "send", id, "say far away", "--wait")
	l.do("chat", "export", id, "--output", "chat.md")
	l.do("backup", "far.db")
	if saved, err := os.ReadFile(filepath.Join(l.home, "chat.md")); !strings.Contains(string(saved), "\nfar away\n") {
		t.Errorf("saved %q (%v)", saved, err)
	}
	if health := journal.Check(filepath.Join(l.home, "far.db")); health.Format == 0 || health.Trouble != nil {
		t.Errorf("the backup is %+v", health)
	}
	l.do("chat", "export", id, "--format", "json", "--output", "chat.json")
	l.do("chat", "delete", id)
	l.do("import", "chat.json", "--dir", "~")
	if shown := l.Far.Do("chat", "show", id); !strings.Contains(shown, "far away") {
		t.Errorf("the upload gave %q", shown)
	}
}
