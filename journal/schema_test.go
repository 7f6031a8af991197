package journal

import (
	"slices"
	"testing"

	"orca/chat"
)

func withMigrations(t *testing.T, more ...string) {
	released := migrations
	migrations = slices.Concat(released, more)
	t.Cleanup(func() { migrations = released })
}

func TestMigrationsRunOnceAndInOrder(t *testing.T) {
	path := closedJournal(t, func(j *Journal) { must(t, j.Write(testChat, Transition{add("hello")})) })
	withMigrations(t, "CREATE TABLE later (n)", "INSERT INTO later VALUES (1)")
	absent := chat.Refuse(chat.HostAbsent, chat.Facts{})
	_, err := OpenFrozen(path, absent)
	wantReason(t, err, absent.Reason)
	first, err := Open(path)
	must(t, err)
	must(t, first.Close())

	withMigrations(t, "UPDATE later SET n=n+1")
	j := openAt(t, path)
	var sum int
	must(t, j.writer.use(func(s *session) { s.get([]any{&sum}, "SELECT sum(n) FROM later") }))
	if got := texts(t, j); sum != 2 || got != "hello" {
		t.Errorf("the sum is %d, and the history is %q", sum, got)
	}
}

func TestFailedMigrationLeavesTheFormatAsItWas(t *testing.T) {
	path := closedJournal(t, func(j *Journal) { must(t, j.Write(testChat, Transition{add("hello")})) })
	t.Run("newer build", func(t *testing.T) {
		withMigrations(t, "DELETE FROM rows", "nonsense")
		_, err := Open(path)
		wantReason(t, err, chat.JournalUnavailable)
	})
	if j := openAt(t, path); j.Frozen() != nil || texts(t, j) != "hello" {
		t.Errorf("frozen: %v; the history is %q", j.Frozen(), texts(t, j))
	}
}

func TestEveryTableWithAChatIsEmptiedWithIt(t *testing.T) {
	var tables []string
	var name string
	must(t, openWithChat(t).writer.use(func(s *session) {
		for range s.each([]any{&name}, "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type='table' AND c.name='chat'") {
			tables = append(tables, name)
		}
	}))
	tables = slices.DeleteFunc(tables, func(name string) bool { return name == "checkpoints" }) // whose rows wait for git
	if !slices.Equal(tables, chatTables) {
		t.Errorf("the tables are %q, and Delete and Salvage know of %q", tables, chatTables)
	}
}
