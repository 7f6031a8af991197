package journal

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"orca/chat"
)

const testChat chat.ID = "chat"

// failer is what a test, a benchmark and a property have in common.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t testing.TB, path string) *Journal {
	t.Helper()
	j, err := Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, j.Close()) })
	return j
}

// openWithChat returns a new journal that holds an empty testChat.
func openWithChat(t testing.TB) *Journal {
	t.Helper()
	j := openAt(t, filepath.Join(t.TempDir(), FileName))
	must(t, j.Create(chat.Record{ID: testChat, Listed: true}))
	return j
}

func step(change func(*Tx)) Step {
	return func(tx *Tx) error {
		change(tx)
		return nil
	}
}

func write(t testing.TB, j *Journal, change func(*Tx)) {
	t.Helper()
	must(t, j.Write(testChat, Transition{step(change)}))
}

func reply(state chat.State, text string) chat.Item {
	return chat.Item{Kind: chat.KindReply, State: state, Text: text}
}

func readPage(t testing.TB, j *Journal, r chat.Range) chat.Update {
	t.Helper()
	update, err := j.Read(t.Context(), testChat, chat.Point{}, nil, r)
	must(t, err)
	return update
}

var everything = chat.Range{At: chat.End, Before: 1 << 20}

func texts(t testing.TB, j *Journal) string {
	t.Helper()
	var all []string
	for _, item := range readPage(t, j, everything).Page.Items {
		all = append(all, item.Text)
	}
	return strings.Join(all, " ")
}

// tamper runs SQL on a file as another program would.
func tamper(t *testing.T, path, query string) {
	t.Helper()
	db, err := sql.Open("sqlite3", path)
	must(t, err)
	_, err = db.Exec(query)
	must(t, err)
	must(t, db.Close())
}

func TestWritesAreDurableAndPrivate(t *testing.T) {
	j := openWithChat(t)
	must(t, j.writer.use(func(s *session) {
		for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "auto_vacuum": "2", "checkpoint_fullfsync": "1"} {
			var got string
			if s.get([]any{&got}, "PRAGMA "+pragma); got != want {
				t.Errorf("%s is %q, want %q", pragma, got, want)
			}
		}
	}))
	for _, suffix := range []string{"", "-wal"} {
		info, err := os.Stat(j.path + suffix)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
}

func TestPathMayHoldAnyCharacter(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "日本語 50% #1 "+strings.Repeat("long ", 30)+"name")
	must(t, os.Mkdir(dir, 0o700))
	j := openAt(t, filepath.Join(dir, FileName))
	must(t, j.Create(chat.Record{ID: testChat}))
	if info, err := os.Stat(j.path + "-wal"); err != nil || info.Size() == 0 {
		t.Errorf("nothing was written there: %v", err)
	}
}

func TestFileThatIsNotOursToWriteIsRefusedAndUntouched(t *testing.T) {
	for name, test := range map[string]struct {
		prepare func(t *testing.T, path string)
		want    chat.Reason
	}{
		"damaged": {func(t *testing.T, path string) {
			must(t, os.WriteFile(path, bytes.Repeat([]byte("noise "), 1000), 0o600))
		}, chat.JournalCorrupt},
		"foreign": {func(t *testing.T, path string) { tamper(t, path, "CREATE TABLE songs (title)") }, chat.JournalCorrupt},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), FileName)
			test.prepare(t, path)
			before, err := os.ReadFile(path)
			must(t, err)

			if _, err := Open(path); err == nil || chat.RefusalOf(err).Reason != test.want {
				t.Errorf("got %v, want %s", err, test.want)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func wantReason(t *testing.T, err error, reason chat.Reason) {
	t.Helper()
	if err == nil || chat.RefusalOf(err).Reason != reason {
		t.Fatalf("got %v, want the refusal %s", err, reason)
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// closedJournal returns the path of a journal that prepare has written to.
func closedJournal(t *testing.T, prepare func(*Journal)) string {
	t.Helper()
	j, err := Open(filepath.Join(t.TempDir(), FileName))
	must(t, err)
	must(t, j.Create(chat.Record{ID: testChat, Listed: true}))
	prepare(j)
	must(t, j.Close())
	return j.path
}

func TestNewerJournalIsReadAndStaysByteIdentical(t *testing.T) {
	path := closedJournal(t, func(j *Journal) { must(t, j.Write(testChat, Transition{add("hello")})) })
	tamper(t, path, "PRAGMA user_version=99; ALTER TABLE chats ADD COLUMN colour TEXT")
	before := contents(t, path)

	j, err := Open(path)
	must(t, err)
	if got := texts(t, j); got != "hello" {
		t.Errorf("the history is %q", got)
	}
	wantReason(t, j.Write(testChat, Transition{add("more")}), chat.JournalNewer)
	wantReason(t, j.Delete(testChat), chat.JournalNewer)
	must(t, j.Close())
	if !bytes.Equal(before, contents(t, path)) {
		t.Error("the file was changed")
	}
}
