// Package journal stores every chat of a profile in one SQLite file.
//
// One goroutine writes, and readers use connections of their own, so a reader
// sees only what is committed and never holds up a write. Every error is a
// *chat.Refusal, except a step's own.
package journal

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/mattn/go-sqlite3"

	"orca/chat"
)

// FileName is the journal's name in a profile.
const FileName = "agent-session-journal.db"

const readConnections = 4

// Journal is an open journal. It is safe for concurrent use.
type Journal struct {
	path    string
	readers *sql.DB
	writer  *writer

	mu      sync.Mutex
	changed map[chat.ID]chan struct{}
}

// Open opens or creates the journal at path. A file that is damaged, foreign
// or from a newer Orca is refused and left as it is.
func Open(path string) (*Journal, error) {
	j := &Journal{path: path, changed: map[chat.ID]chan struct{}{}}
	if err := j.open(); err != nil {
		return nil, j.refusal(err, chat.JournalUnavailable)
	}
	return j, nil
}

func (j *Journal) open() error {
	// SQLite gives its side files the mode of the main one.
	file, err := os.OpenFile(j.path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	writes, err := connect(j.path, 1, "_synchronous=FULL")
	if err != nil {
		return err
	}
	if err = j.prepare(writes); err == nil {
		j.readers, err = connect(j.path, readConnections, "_query_only=true")
	}
	if err != nil {
		return errors.Join(err, writes.Close())
	}
	j.writer = startWriter(writes, j.announce)
	return nil
}

// Close finishes the write in hand and closes the file.
func (j *Journal) Close() error {
	return j.refusal(errors.Join(j.readers.Close(), j.writer.close()), chat.CannotSave)
}

// Changed returns a channel that is closed by the next commit that changes
// the chat's history. Take it before reading, so that no commit is missed.
func (j *Journal) Changed(id chat.ID) <-chan struct{} {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.changed[id] == nil {
		j.changed[id] = make(chan struct{})
	}
	return j.changed[id]
}

func (j *Journal) announce(id chat.ID) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if changed := j.changed[id]; changed != nil {
		close(changed)
		delete(j.changed, id)
	}
}

// view runs read on one unchanging view of the file.
func (j *Journal) view(ctx context.Context, read func(*session) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Reads are short, and a cancellable one costs a goroutine per statement.
	conn, err := j.readers.Conn(context.WithoutCancel(ctx))
	if err != nil {
		return j.refusal(err, chat.JournalUnavailable)
	}
	s := &session{conn: conn}
	defer s.release()
	s.exec("BEGIN")
	err = read(s)
	if s.err != nil {
		err = s.err
	}
	return j.refusal(err, chat.JournalUnavailable)
}

// refusal tells damage apart from a failure that may pass.
func (j *Journal) refusal(err error, passing chat.Reason) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*chat.Refusal](err); ok {
		return refusal
	}
	reason := passing
	if e, ok := errors.AsType[sqlite3.Error](err); ok && (e.Code == sqlite3.ErrCorrupt || e.Code == sqlite3.ErrNotADB) {
		reason = chat.JournalCorrupt
	}
	return chat.Refuse(reason, chat.Facts{Path: j.path, Detail: err.Error()})
}

const driverName = "orca-journal"

func init() {
	sql.Register(driverName, &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		_, err := conn.Exec("PRAGMA checkpoint_fullfsync=ON; PRAGMA journal_size_limit=8388608", nil)
		return err
	}})
}

func connect(path string, connections int, option string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: "_busy_timeout=2000&_stmt_cache_size=64&" + option,
	}
	db, err := sql.Open(driverName, address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}
