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
	first, err := Open(path)
	must(t, err)
	must(t, first.Close())

	j := openAt(t, path)
	var rows int
	must(t, j.writer.use(func(s *session) { s.get([]any{&rows}, "SELECT count(*) FROM later") }))
	if got := texts(t, j); rows != 1 || got != "hello" {
		t.Errorf("%d rows, and the history is %q", rows, got)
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
	if !slices.Equal(tables, chatTables) {
		t.Errorf("the tables are %q, and Delete and Salvage know of %q", tables, chatTables)
	}
}
