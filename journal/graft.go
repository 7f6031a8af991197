package journal

import (
	"database/sql"
	"encoding/binary"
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
// no row of a file that is cut short or has lost a page of its schema. So a copy
// at scratch then gets the header of the empty journal at model, or its whole schema.
func openDamaged(path, scratch, model string) (*sql.DB, error) {
	if db := connectIfReadable(path); db != nil {
		return db, nil
	}
	empty, err := os.ReadFile(model)
	if err != nil {
		return nil, err
	}
	clear(empty[pageCountAt : pageCountAt+4])
	for _, parts := range [][]extent{{{0, headerSize}}, schemaPages(empty)} {
		if err := eachFile(path, func(name, suffix string) error { return copyFile(name, scratch+suffix) }); err != nil {
			return nil, err
		}
		if err := graft(scratch, empty, parts); err != nil {
			return nil, err
		}
		if db := connectIfReadable(scratch); db != nil {
			return db, nil
		}
	}
	return nil, nil
}

// extent is some bytes of a file.
type extent struct{ at, length int }

// schemaPages returns the first page of a file, and those that it points to if
// the schema doesn't fit in it.
func schemaPages(file []byte) []extent {
	const interior, cellCountAt, lastChildAt, cellsAt = 5, headerSize + 3, headerSize + 8, headerSize + 12
	pages := []extent{{0, pageSize}}
	if file[headerSize] != interior {
		return pages
	}
	children := []int{lastChildAt}
	for cell := range int(binary.BigEndian.Uint16(file[cellCountAt:])) {
		children = append(children, int(binary.BigEndian.Uint16(file[cellsAt+2*cell:])))
	}
	for _, at := range children {
		pages = append(pages, extent{int(binary.BigEndian.Uint32(file[at:])-1) * pageSize, pageSize})
	}
	return pages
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

// graft overwrites parts of a file with the model's, and pads it with zeros to whole pages
// of at least the model's size, since a table whose first page is missing spoils the schema.
func graft(path string, model []byte, parts []extent) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if _, err := file.WriteAt(model[part.at:][:part.length], int64(part.at)); err != nil {
			return err
		}
	}
	return file.Truncate(max(int64(len(model)), (size+pageSize-1)/pageSize*pageSize))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomic.WriteFile(to, source)
}
