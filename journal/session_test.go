package journal

import (
	"testing"

	"github.com/mattn/go-sqlite3"

	"orca/chat"
)

func TestConnectionIsReplacedWhenEvenTheRollbackFails(t *testing.T) {
	j := openWithChat(t)
	must(t, j.writer.use(func(s *session) {
		s.err = s.conn.Raw(func(raw any) error {
			raw.(*sqlite3.SQLiteConn).RegisterAuthorizer(func(action int, verb, _, _ string) int {
				if action == sqlite3.SQLITE_TRANSACTION && verb != "BEGIN" {
					return sqlite3.SQLITE_DENY
				}
				return sqlite3.SQLITE_OK
			})
			return nil
		})
	}))
	wantReason(t, j.Write(testChat, Transition{add("lost")}), chat.CannotSave)
	must(t, j.Write(testChat, Transition{add("kept")}))
	if got := texts(t, j); got != "kept" {
		t.Errorf("the history is %q", got)
	}
}
