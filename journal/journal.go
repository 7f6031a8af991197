// Package journal stores every chat of a profile in one SQLite file.
//
// One goroutine writes, and readers use connections of their own, so a reader
// sees only what is committed and never holds up a write. Every error is a
// *chat.Refusal, except a step's own.
package journal

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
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
	writer  *writer // nil when frozen
	frozen  *chat.Refusal
	// stopKeeper is set along with writer.
	stopKeeper func()

	mu      sync.Mutex
	changed map[chat.ID]chan struct{}
}

// Open opens or creates the journal at path. A file that is damaged or foreign
// is refused, and one from a newer Orca is [Journal.Frozen]; none of them is changed.
func Open(path string) (*Journal, error) {
	j := &Journal{path: path, changed: map[chat.ID]chan struct{}{}}
	if err := j.open(); err != nil {
		return nil, j.refusal(err, chat.JournalUnavailable)
	}
	return j, nil
}

func (j *Journal) open() error {
	if err := refuseElectrons(j.path); err != nil {
		return err
	}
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
	format, err := j.format(writes)
	if err == nil && format <= len(migrations) {
		err = migrate(writes, format)
	}
	if err == nil {
		err = j.openReaders()
	}
	if err != nil || j.frozen != nil {
		// With a reader open, closing this moves nothing from the log into the file.
		return errors.Join(err, writes.Close())
	}
	j.writer = startWriter(writes, j.announce)
	j.stopKeeper = j.startKeeper()
	return nil
}

// OpenFrozen opens the journal at path to read it, beside its owner if it has
// one. Every write is refused with why. If nothing is stored there yet, the
// refusal is ChatNotFound, and if the file has yet to be migrated it is why.
func OpenFrozen(path string, why *chat.Refusal) (*Journal, error) {
	j := &Journal{path: path, frozen: why, changed: map[chat.ID]chan struct{}{}}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, chat.Refuse(chat.ChatNotFound, chat.Facts{})
	}
	if err := refuseElectrons(path); err != nil {
		return nil, err
	}
	if err := j.openReaders(); err != nil {
		return nil, j.refusal(err, chat.JournalUnavailable)
	}
	return j, nil
}

func (j *Journal) openReaders() (err error) {
	if j.readers, err = connect(j.path, readConnections, "mode=ro"); err != nil {
		return err
	}
	format, err := j.format(j.readers)
	if err != nil {
		return errors.Join(err, j.readers.Close())
	}
	if format < len(migrations) && j.frozen != nil {
		return errors.Join(j.frozen, j.readers.Close())
	}
	if format > len(migrations) {
		j.frozen = chat.Refuse(chat.JournalNewer, chat.Facts{Path: j.path})
	}
	return nil
}

// Frozen returns why the journal can only be read, or nil.
func (j *Journal) Frozen() *chat.Refusal { return j.frozen }

// newer reports whether a later Orca wrote the file.
func (j *Journal) newer() bool { return j.frozen != nil && j.frozen.Reason == chat.JournalNewer }

// Close finishes the write in hand, closes the file, and wakes all who wait for a change.
func (j *Journal) Close() error {
	if j.writer != nil {
		j.stopKeeper()
	}
	err := j.readers.Close()
	if j.writer != nil {
		err = errors.Join(err, j.writer.close())
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, changed := range j.changed {
		close(changed)
	}
	clear(j.changed)
	return j.refusal(err, chat.CannotSave)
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
	var refused error
	err := use(j.readers, func(s *session) {
		s.exec("BEGIN")
		refused = read(s)
	})
	if j.newer() && err != nil {
		return j.frozen // its tables are no longer the ones that this build knows
	}
	return j.refusal(cmp.Or(err, refused), chat.JournalUnavailable)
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
