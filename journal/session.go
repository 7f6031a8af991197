package journal

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"iter"

	"github.com/mattn/go-sqlite3"

	"orca/chat"
)

// session is one use of a connection. It keeps its first error, after which
// it writes nothing and finds nothing, so that callers check once at the end.
type session struct {
	conn *sql.Conn
	err  error
	// posted are the chats that the present job has put mail in.
	posted []chat.ID
}

func use(db *sql.DB, work func(*session)) error {
	// Uses are short, and a cancellable one costs a goroutine per statement.
	conn, err := db.Conn(context.Background())
	if err != nil {
		return err
	}
	s := &session{conn: conn}
	defer s.release()
	work(s)
	return s.err
}

func (s *session) exec(query string, args ...any) {
	if s.err == nil {
		_, s.err = s.conn.ExecContext(context.Background(), query, args...)
	}
}

// each scans every row of the result into dest, and yields after each. The
// loop's body may use the session.
func (s *session) each(dest []any, query string, args ...any) iter.Seq[int] {
	return func(yield func(int) bool) {
		if s.err != nil {
			return
		}
		rows, err := s.conn.QueryContext(context.Background(), query, args...)
		if err != nil {
			s.err = err
			return
		}
		defer rows.Close()
		for n := 0; s.err == nil && rows.Next(); n++ {
			if s.err = rows.Scan(dest...); s.err != nil || !yield(n) {
				return
			}
		}
		s.err = cmp.Or(s.err, rows.Err())
	}
}

// get scans the first row of the result into dest, if there is one.
func (s *session) get(dest []any, query string, args ...any) (found bool) {
	for range s.each(dest, query, args...) {
		return true
	}
	return false
}

// takeFault returns and clears an error that is the statement's own, and says
// nothing about the storage.
func (s *session) takeFault() (fault error) {
	if e, ok := errors.AsType[sqlite3.Error](s.err); ok && (e.Code == sqlite3.ErrConstraint || e.Code == sqlite3.ErrTooBig || e.Code == sqlite3.ErrMismatch) {
		fault, s.err = s.err, nil
	}
	return fault
}

// release undoes any transaction and gives the connection back. If even the
// rollback fails, the connection is discarded and the next use opens another.
func (s *session) release() {
	_ = s.conn.Raw(func(raw any) error {
		conn := raw.(*sqlite3.SQLiteConn)
		if conn.AutoCommit() {
			return nil
		}
		if _, err := conn.Exec("ROLLBACK", nil); err != nil {
			return driver.ErrBadConn
		}
		return nil
	})
	_ = s.conn.Close() // fails only when Raw has discarded it
}
