package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"orca/chat"
)

func TestCheckFindsDamageAndChangesNothing(t *testing.T) {
	path := closedJournal(t, func(j *Journal) { fill(t, j, 100, padded) })
	sound := contents(t, path)
	if got, want := Check(path), (Health{Format: len(migrations), Bytes: int64(len(sound))}); got != want {
		t.Errorf("a sound journal: %+v, want %+v", got, want)
	}

	holed := bytes.Clone(sound)
	at := bytes.Index(holed, []byte(padded(50))) / pageSize * pageSize
	clear(holed[at : at+pageSize])
	for name, damaged := range map[string][]byte{"a lost page": holed, "another file": bytes.Repeat([]byte("text\n"), 2000)} {
		must(t, removeFiles(path))
		must(t, os.WriteFile(path, damaged, 0o600))
		if trouble := Check(path).Trouble; trouble == nil || trouble.Reason != chat.JournalCorrupt {
			t.Errorf("%s: %v", name, trouble)
		}
		if !bytes.Equal(contents(t, path), damaged) {
			t.Errorf("%s: the check changed the file", name)
		}
	}
}

func TestCheckNamesANewerFormat(t *testing.T) {
	path := closedJournal(t, func(*Journal) {})
	tamper(t, path, "PRAGMA user_version=99")
	if health := Check(path); health.Format != 99 || health.Trouble == nil || health.Trouble.Reason != chat.JournalNewer {
		t.Errorf("got %+v", health)
	}
}

func TestCheckCreatesNoJournal(t *testing.T) {
	dir := t.TempDir()
	health := Check(filepath.Join(dir, FileName))
	if made, _ := os.ReadDir(dir); health != (Health{}) || len(made) > 0 {
		t.Errorf("got %+v, and made %v", health, made)
	}
}
