package journal

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"orca/chat"
)

// Salvage sets the damaged journal at path aside, unchanged, and puts a new one
// there with every row that can still be read. A sound journal is refused, and
// so is one from a newer Orca. Otherwise release is called first, to close the
// journal wherever it is open.
func Salvage(path string, release func()) (chat.Recovered, error) {
	switch trouble := Check(path).Trouble; {
	case trouble == nil:
		return chat.Recovered{}, chat.Refuse(chat.NothingToRecover, chat.Facts{})
	case trouble.Reason != chat.JournalCorrupt:
		return chat.Recovered{}, trouble
	}
	release()
	j := &Journal{path: path}
	recovered, err := j.salvage()
	return recovered, j.refusal(err, chat.CannotSave)
}

func (j *Journal) salvage() (recovered chat.Recovered, err error) {
	rebuilt := j.path + ".recovering"
	if err := createEmpty(rebuilt); err != nil {
		return recovered, err
	}
	if recovered, err = rebuild(j.path, rebuilt); err != nil {
		return recovered, err
	}
	recovered.Aside = strings.TrimSuffix(j.path, ".db") + time.Now().Format(".damaged-20060102-150405.000") + ".db"
	if err := eachFile(j.path, func(name, suffix string) error { return os.Rename(name, recovered.Aside+suffix) }); err != nil {
		return recovered, err
	}
	return recovered, os.Rename(rebuilt, j.path)
}

// eachFile acts on those of a database's three files that exist.
func eachFile(path string, act func(name, suffix string) error) error {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := act(path+suffix, suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func removeFiles(path string) error {
	return eachFile(path, func(name, _ string) error { return os.Remove(name) })
}

func createEmpty(path string) error {
	if err := removeFiles(path); err != nil {
		return err
	}
	empty, err := Open(path)
	if err != nil {
		return err
	}
	return empty.Close()
}

// rebuild fills the empty journal at path.
func rebuild(damaged, path string) (recovered chat.Recovered, err error) {
	scratch := damaged + ".mending"
	defer func() { err = errors.Join(err, removeFiles(scratch)) }()
	source, err := openDamaged(damaged, scratch, path)
	if source == nil {
		return recovered, err
	}
	defer source.Close()
	target, err := Open(path)
	if err != nil {
		return recovered, err
	}
	err = target.write(func(s *session) chat.ID {
		for _, table := range append([]string{"chats", "deleted", "trust", "sessions", "worktrees", "setups", "images"}, chatTables...) {
			copyTable(source, s, table)
		}
		copyTable(source, s, "checkpoints")
		// A history whose record is lost is listed without one.
		s.exec(`INSERT INTO chats (number, id, record, written)
			SELECT chat, lower(hex(randomblob(16))), CAST('{"listed":true}' AS BLOB), ? FROM rows
			WHERE chat NOT IN (SELECT number FROM chats UNION SELECT number FROM deleted) GROUP BY chat`, time.Now().UnixMilli())
		for _, table := range chatTables {
			s.exec("DELETE FROM " + table + " WHERE chat NOT IN (SELECT number FROM chats)")
		}
		s.exec("UPDATE checkpoints SET chat=0, held=0 WHERE chat NOT IN (SELECT number FROM chats)")
		s.exec("DELETE FROM deleted")
		listDocuments(s)
		s.exec(`UPDATE chats SET epoch=epoch+1, sequence=max(sequence,
			coalesce((SELECT max(sequence) FROM rows WHERE chat=number), 0),
			coalesce((SELECT max(id) FROM mail WHERE chat=number), 0),
			coalesce((SELECT max(id) FROM followups WHERE chat=number), 0))`)
		s.get([]any{&recovered.Chats, &recovered.Items}, "SELECT (SELECT count(*) FROM chats), (SELECT count(*) FROM rows WHERE op='item')")
		return ""
	})
	return recovered, errors.Join(err, target.Close())
}

// Past damage, rows are tried one by one for as many as a few pages hold, and
// then in strides that double until no table could be that long.
const (
	singleProbes = 4096
	longestProbe = 1 << 40
)

func columnsOf(s *session, table string) (names []string) {
	var name string
	for range s.each([]any{&name}, "SELECT name FROM pragma_table_info(?)", table) {
		names = append(names, name)
	}
	return names
}

// copyTable copies the rows that can be read and that fit, and steps over the rest.
func copyTable(source *sql.DB, target *session, table string) {
	var names []string
	_ = use(source, func(s *session) { names = columnsOf(s, table) }) // an older format has fewer
	known := columnsOf(target, table)
	if names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(known, name) }); len(names) == 0 {
		return
	}
	var rowid int64
	values, dest := make([]any, len(names)), []any{&rowid}
	for i := range values {
		dest = append(dest, &values[i])
	}
	columns := strings.Join(names, ", ")
	insert := "INSERT OR IGNORE INTO " + table + " (" + columns + ") VALUES (?" + strings.Repeat(", ?", len(names)-1) + ")"
	query := "SELECT rowid, " + columns + " FROM " + table + " NOT INDEXED WHERE rowid>? ORDER BY rowid"

	for after, failures, stride := int64(0), 0, int64(1); stride < longestProbe && target.err == nil; after += stride {
		err := use(source, func(s *session) {
			for range s.each(dest, query, after) {
				if rowid > after { // a damaged page can lead backwards
					after, failures, stride = rowid, 0, 1
					target.exec(insert, values...)
					_ = target.takeFault() // a value of the wrong type costs its row
				}
			}
		})
		if err == nil {
			return
		}
		if failures++; failures > singleProbes {
			stride *= 2
		}
	}
}
