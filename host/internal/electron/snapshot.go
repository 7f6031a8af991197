package electron

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/mattn/go-sqlite3"

	"orca/chat"
)

const (
	copyAttempts = 20
	copyStep     = 8 << 20
	logHeader    = 32 // bytes, which change whenever SQLite starts a -wal file over
)

// snapshot is a private copy of a database. SQLite never sees the original,
// since even a reader writes to the -shm file.
type snapshot struct {
	*sql.DB
	source, dir string
	perChat     bool
	version     int
	tables      map[string]bool
}

// takeSnapshot copies a database, in use or not, into a new folder in scratch.
func takeSnapshot(ctx context.Context, source, scratch string, perChat bool) (*snapshot, error) {
	dir, err := os.MkdirTemp(scratch, "snapshot")
	if err != nil {
		return nil, cannotSave(err)
	}
	s := &snapshot{source: source, dir: dir, perChat: perChat, tables: map[string]bool{}}
	if err := s.open(ctx); err != nil {
		s.close()
		return nil, unreadable(source, err)
	}
	return s, nil
}

func (s *snapshot) open(ctx context.Context) (err error) {
	path := filepath.Join(s.dir, "copy.db")
	if err := copyAtRest(ctx, s.source, path); err != nil {
		return err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_synchronous=OFF"}
	if s.DB, err = sql.Open("sqlite3", address.String()); err != nil {
		return err
	}
	if err := s.QueryRow("PRAGMA user_version").Scan(&s.version); err != nil {
		return err
	}
	var table string
	return s.each([]any{&table}, func() error {
		s.tables[table] = true
		return nil
	}, "SELECT name FROM sqlite_schema WHERE type='table'")
}

// each scans every row of a result into dest, and calls visit after each.
func (s *snapshot) each(dest []any, visit func() error, query string, args ...any) error {
	rows, err := s.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (s *snapshot) close() {
	if s.DB != nil {
		_ = s.Close() // nothing in it is kept
	}
	_ = os.RemoveAll(s.dir) // else it goes with the scratch folder
}

// copyAtRest copies the main file and then its log. Whatever a checkpoint writes
// to the first meanwhile is also in the second, so long as that isn't started over.
func copyAtRest(ctx context.Context, source, target string) error {
	for attempt := range copyAttempts {
		before := generation(source)
		for _, suffix := range []string{"", "-wal", "-journal"} {
			err := copyFile(ctx, source+suffix, target+suffix)
			if err != nil && (suffix == "" || !errors.Is(err, fs.ErrNotExist)) {
				return err
			}
		}
		if generation(source) == before {
			return nil
		}
		time.Sleep(time.Duration(attempt) * 5 * time.Millisecond)
	}
	return chat.Refuse(chat.ElectronBusy, chat.Facts{Path: source})
}

// generation stays the same for as long as a copy that has begun stays good.
func generation(path string) string {
	header := make([]byte, logHeader)
	if log, err := openRegular(path + "-wal"); err == nil {
		defer log.Close()
		if _, err := io.ReadFull(log, header); err == nil {
			return string(header)
		}
	}
	return outside(path)
}

// outside tells one state of a database from another without opening it.
func outside(path string) (look string) {
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err == nil && info.Size() > 0 {
			look += fmt.Sprintf("%d@%d;", info.Size(), info.ModTime().UnixNano())
		}
	}
	return look
}

func copyFile(ctx context.Context, source, target string) error {
	if err := os.Remove(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return cannotSave(err)
	}
	from, err := openRegular(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return cannotSave(err)
	}
	for err == nil {
		if err = ctx.Err(); err == nil {
			_, err = io.CopyN(to, from, copyStep)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if err = errors.Join(err, to.Close()); errors.Is(err, syscall.ENOSPC) {
		return cannotSave(err)
	}
	return err
}

var errNotRegular = errors.New("not a regular file")

// openRegular never opens a pipe or a device, which might not answer.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return os.Open(path)
}

func isDamage(err error) bool {
	e, ok := errors.AsType[sqlite3.Error](err)
	return ok && e.Code == sqlite3.ErrCorrupt
}

func cannotSave(err error) error {
	return chat.Refuse(chat.CannotSave, chat.Facts{Detail: err.Error()})
}

// unreadable blames a file for an error that has no better name.
func unreadable(path string, err error) error {
	if _, named := errors.AsType[*chat.Refusal](err); named || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return chat.Refuse(chat.ElectronUnreadable, chat.Facts{Path: path, Detail: err.Error()})
}
