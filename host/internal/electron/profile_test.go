package electron

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"orca/chat"
	"orca/host/internal/intake"
	old "orca/internal/testrig/oldprofile"
	"orca/journal"
)

var greeting = []string{"message accepted: hello", "reply completed: hi", "turn completed"}

func greeter(id string) old.Chat {
	return old.Chat{ID: id, Name: id, Session: "session-" + id, Rows: old.Turn("1", "hello", "hi")}
}

// found returns a profile's conversations by their names.
func found(t *testing.T, dir string) map[string]intake.Conversation {
	t.Helper()
	all, err := Source(t.Context(), dir, t.TempDir())
	must(t, err)
	t.Cleanup(all.Close)
	named := map[string]intake.Conversation{}
	for _, c := range all.Conversations {
		named[c.Record.Name] = c
	}
	if len(named) != len(all.Conversations) {
		t.Fatalf("two share a name: %+v", all.Conversations)
	}
	return named
}

func wantReason(t *testing.T, err error, want chat.Reason) {
	t.Helper()
	if err == nil || chat.RefusalOf(err).Reason != want {
		t.Fatalf("got %v, want %s", err, want)
	}
}

func TestEveryFormGivesTheSameChatsAndIsLeftAlone(t *testing.T) {
	folder := t.TempDir()
	first, second := greeter("first"), greeter("second")
	first.Workspace, second.Provider, second.Closed = "repository::"+folder, "codex", true
	stamps := map[string]bool{}
	for _, version := range []int{0, 3, 4} {
		for _, inUse := range []bool{false, true} {
			dir := filepath.Join(t.TempDir(), "a profile 100% #1")
			db := first.Create(t, dir)
			if old.PerChat(t, dir, second); version == 0 {
				old.Records(t, dir, first, second)
			} else {
				must(t, db.Close())
				must(t, os.RemoveAll(dir))
				db = old.Shared(t, dir, version, first, second)
			}
			old.Exec(t, db, `INSERT INTO journal_rows VALUES ('first', 'dead', 1, 9e12, ?)`, old.Submission("x", "rewound"))
			defer db.Close()
			if !inUse {
				must(t, db.Close())
			}
			before, got := old.State(t, dir), found(t, dir)
			for name, want := range map[string]chat.Record{
				"first":  {Name: "first", Agent: "claude", Session: "session-first", Dir: folder, Listed: true, Created: time.UnixMilli(old.Began)},
				"second": {Name: "second", Agent: "codex", Session: "session-second", Created: time.UnixMilli(old.Began)},
			} {
				if fmt.Sprint(got[name].Record) != fmt.Sprint(want) {
					t.Errorf("version %d: got %+v, want %+v", version, got[name].Record, want)
				}
				wantLines(t, read(t, got[name]), greeting...)
				wantLines(t, read(t, got[name]), greeting...)
			}
			stamps[got["first"].Key+got["first"].Stamp+got["first"].Workspace] = true
			if after := old.State(t, dir); after != before {
				t.Errorf("the profile was\n%s\nand is\n%s", before, after)
			}
		}
	}
	if len(stamps) != 1 {
		t.Errorf("one chat is known as %v", stamps)
	}
}

func TestFileThatIsBeingWrittenIsReadWhole(t *testing.T) {
	dir, c := t.TempDir(), old.Chat{ID: "busy"}
	db := c.Create(t, dir)
	old.Exec(t, db, "PRAGMA wal_autocheckpoint=40")
	var stop atomic.Bool
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for turn := 0; !stop.Load() && turn < 400; turn++ {
			c.Append(t, db, 1+6*turn, old.Turn(fmt.Sprint(turn), "hello", "hi")...)
			time.Sleep(time.Millisecond)
		}
	}()
	defer func() { stop.Store(true); <-stopped; db.Close() }()
	for turns := 0; turns < 30; {
		opened, err := Files(dir)[0].open(t.Context(), t.TempDir())
		must(t, err)
		got := read(t, opened.Conversation)
		opened.Close()
		turns = max(turns, len(got.items)/3)
		wantLines(t, got, slices.Repeat(greeting, turns)...)
	}
}

func TestVersionsOfTheSharedFile(t *testing.T) {
	for version, want := range map[int]chat.Reason{1: chat.ElectronUnreleased, 2: chat.ElectronUnreleased, 5: chat.ElectronNewer} {
		dir := t.TempDir()
		must(t, old.Shared(t, dir, version, old.Chat{ID: "a", Name: "a", Rows: greeter("").Rows}).Close())
		if version == 5 {
			wantLines(t, read(t, found(t, dir)["a"]), append(slices.Clone(greeting), "electronPartlyRead")...)
			old.Alter(t, old.SharedFile(dir), "ALTER TABLE journal_rows RENAME TO events")
		}
		_, err := Source(t.Context(), old.SharedFile(dir), t.TempDir())
		wantReason(t, err, want)

		old.PerChat(t, dir, greeter("b"))
		got := found(t, dir)
		wantReason(t, got[sharedName].Trouble, want)
		wantLines(t, read(t, got["b"]), greeting...)
	}
}

func TestPartsThatAreMissingOrTwice(t *testing.T) {
	dir := t.TempDir()
	unrecorded, moved, resumed := greeter("unrecorded"), greeter("moved"), greeter("resumed")
	unrecorded.Rows = append([]string{`{"kind":"epoch","providerHandle":{"kind":"codex","threadId":"thread"}}`}, unrecorded.Rows...)
	later := func(c old.Chat) old.Chat {
		c.Rows = slices.Concat(c.Rows, old.Turn("2", "hello", "hi"))
		return c
	}
	empty, garbled := greeter("empty"), greeter("garbled")
	old.PerChat(t, dir, unrecorded, moved, later(resumed), empty, garbled)
	must(t, old.Shared(t, dir, 3, later(moved), resumed).Close())
	old.Records(t, dir, moved, resumed, empty, garbled, greeter("fileless"), old.Chat{ID: "unused", Name: "unused"})
	must(t, os.WriteFile(empty.File(dir), nil, 0o600))
	must(t, os.WriteFile(garbled.File(dir), []byte(strings.Repeat("no database ", 99)), 0o600))

	got := found(t, dir)
	if record := got["hello"].Record; len(got) != 6 || record.Agent != "codex" || record.Session != "thread" || !record.Listed {
		t.Errorf("got %d chats, and without a record %+v", len(got), record)
	}
	wantLines(t, read(t, got["hello"]), greeting...)
	wantLines(t, read(t, got["moved"]), slices.Repeat(greeting, 2)...)
	wantLines(t, read(t, got["resumed"]), slices.Repeat(greeting, 2)...)
	wantLines(t, read(t, got["empty"]))
	wantLines(t, read(t, got["fileless"]), "electronNoHistory")
	wantReason(t, got["garbled"].Trouble, chat.ElectronUnreadable)
}

func TestUnreadableFormOfAChatInBothGetsANote(t *testing.T) {
	dir, both := t.TempDir(), greeter("both")
	old.PerChat(t, dir, both)
	must(t, old.Shared(t, dir, 4, both).Close())
	must(t, os.WriteFile(both.File(dir), []byte(strings.Repeat("no database ", 99)), 0o600))
	wantLines(t, read(t, found(t, dir)["both"]), append(slices.Clone(greeting), "electronUnreadable")...)
}

func TestRecordsFileAsPeopleSaveIt(t *testing.T) {
	dir := t.TempDir()
	old.PerChat(t, dir, greeter("a"))
	clean, err := os.ReadFile(old.RecordsFile(dir))
	must(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)
	must(t, err)
	for _, text := range []string{"\uFEFF" + string(clean) + "\r\n", string(wide), strings.Replace(string(clean), `"lease":{}`, `"options":[]`, 1)} {
		must(t, os.WriteFile(old.RecordsFile(dir), []byte(text), 0o600))
		if got := found(t, dir); got["a"].Record.Session != "session-a" {
			t.Errorf("%q gave %+v", text, got)
		}
	}
	must(t, os.WriteFile(old.RecordsFile(dir), clean[:len(clean)/2], 0o600))
	got := found(t, dir)
	wantReason(t, got["agent-sessions.json"].Trouble, chat.ElectronUnreadable)
	wantLines(t, read(t, got["hello"]), greeting...)
}

func TestWhatCannotBeCarriedGetsANote(t *testing.T) {
	for change, want := range map[string][]string{
		"CREATE TABLE queued_messages (x); CREATE TABLE queued_message_pauses (x)": nil,
		"CREATE TABLE queued_messages AS SELECT 'later' AS x":                      {"electronQueueLeft"},
		"CREATE TABLE queued_message_pauses AS SELECT 1":                           {"electronRowsLeft"},
		"INSERT INTO journal_rows VALUES ('other', 'e', 1, 1, '{}')":               {"electronRowsLeft"},
		"PRAGMA user_version=3":        {"electronPartlyRead"},
		"DELETE FROM journal_sessions": nil,
	} {
		dir, c := t.TempDir(), greeter("a")
		old.PerChat(t, dir, c)
		old.Alter(t, c.File(dir), change)
		opened, err := Files(dir)[0].open(t.Context(), t.TempDir())
		must(t, err)
		wantLines(t, read(t, opened.Conversation), slices.Concat(greeting, want)...)
		if opened.Close(); opened.Partial != (want != nil) {
			t.Errorf("after %s, partial is %t", change, opened.Partial)
		}
	}
}

func TestFileWithAPictureThatItsCopyLacksIsNotDeleted(t *testing.T) {
	const gif, svg = "R0lGODlhAQABAAAAACw=", "PHN2Zy8+"
	for _, c := range []struct {
		role, data string
		removed    bool
	}{{"user", gif, true}, {"user", svg, false}, {"tool", gif, false}} {
		dir := t.TempDir()
		old.PerChat(t, dir, old.Chat{ID: "a", Rows: []string{
			old.Item("1", 1, `{"kind":"message","role":"`+c.role+`","blocks":[{"type":"image-ref","url":"data:image/*;base64,`+c.data+`"}]}`),
		}})
		own, file := NewOwn(dir), Files(dir)[0]
		stamp, _, err := own.Examine(t.Context(), file)
		must(t, err)
		if removed, err := own.Remove(t.Context(), file, stamp); removed != c.removed || err != nil {
			t.Errorf("%+v: removed %t, %v", c, removed, err)
		}
	}
}

func TestDamagedPageCostsTheRestAndSaysSo(t *testing.T) {
	dir, c := t.TempDir(), greeter("a")
	for i := range 20 {
		c.Rows = append(c.Rows, old.Item(fmt.Sprint(i), 1, old.Message("assistant", strings.Repeat("x", 3000))))
	}
	old.PerChat(t, dir, c)
	data, err := os.ReadFile(c.File(dir))
	must(t, err)
	clear(data[len(data)-4096:])
	must(t, os.WriteFile(c.File(dir), data, 0o600))
	if got := read(t, found(t, dir)["a"]); len(got.items) < 15 || !slices.Equal(got.notes, []chat.Reason{chat.ElectronDamaged}) {
		t.Errorf("got %d items and the notes %v", len(got.items), got.notes)
	}
}

func TestOurOwnJournalIsNotTakenForTheSharedFile(t *testing.T) {
	dir := t.TempDir()
	j, err := journal.Open(filepath.Join(dir, journal.FileName))
	must(t, err)
	defer j.Close()
	must(t, os.WriteFile(filepath.Join(dir, "profile.lock"), nil, 0o600))
	if got, err := Source(t.Context(), dir, t.TempDir()); got != nil || err != nil {
		t.Errorf("got %+v and %v", got, err)
	}
	old.PerChat(t, dir, greeter("a"))
	if got := found(t, dir); len(got) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestUsualProfileIsFoundOnlyWithChats(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	config, _ := os.UserConfigDir()
	must(t, os.MkdirAll(filepath.Join(config, "orca"), 0o700))
	_, early := UsualProfile()
	old.PerChat(t, filepath.Join(config, "orca"), greeter("a"))
	if dir, found := UsualProfile(); early || !found || dir != filepath.Join(config, "orca") {
		t.Errorf("got %t, and then %s and %t", early, dir, found)
	}
}
