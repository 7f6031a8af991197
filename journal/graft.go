package journal

import (
	"database/sql"
	"errors"
	"io"
	"os"

	"github.com/natefinch/atomic"
)

// The layout of an SQLite file.
const (
	pageSize    = 4096
	headerSize  = 100
	pageCountAt = 28 // four bytes of the header; zero means "as many as the file has"
)

// openDamaged connects to what is left of a journal, or returns nil. SQLite reads
// no row of a file that is cut short or has lost its first page. So a copy at
// scratch then gets the header of the empty journal at model, or its whole first page.
func openDamaged(path, scratch, model string) (*sql.DB, error) {
	if db := connectIfReadable(path); db != nil {
		return db, nil
	}
	empty, err := os.ReadFile(model)
	if err != nil {
		return nil, err
	}
	clear(empty[pageCountAt : pageCountAt+4])
	for _, length := range []int{headerSize, pageSize} {
		if err := eachFile(path, func(name, suffix string) error { return copyFile(name, scratch+suffix) }); err != nil {
			return nil, err
		}
		if err := graft(scratch, empty[:length], int64(len(empty))); err != nil {
			return nil, err
		}
		if db := connectIfReadable(scratch); db != nil {
			return db, nil
		}
	}
	return nil, nil
}

func connectIfReadable(path string) *sql.DB {
	db, err := connect(path, 1, "mode=ro")
	if err != nil {
		return nil
	}
	if use(db, func(s *session) { s.get([]any{new(int)}, "SELECT count(*) FROM sqlite_schema") }) != nil {
		_ = db.Close()
		return nil
	}
	return db
}

// graft overwrites the start of a file, and pads it with zeros to whole pages of
// at least that size, since a table whose first page is missing spoils the schema.
func graft(path string, start []byte, least int64) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if _, err := file.WriteAt(start, 0); err != nil {
		return err
	}
	return file.Truncate(max(least, (size+pageSize-1)/pageSize*pageSize))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomic.WriteFile(to, source)
}
