package journal

import (
	"bytes"
	"io"
	"os"

	"orca/chat"
)

// IsElectrons reports whether the file at path is the Electron Orca's shared
// database, which has a journal's name. It locks nothing and writes nothing,
// whereas any usual connection would move that database's log into it.
func IsElectrons(path string) bool {
	db, err := connect(path, 1, "mode=ro&immutable=1")
	if err != nil {
		return false
	}
	defer db.Close()
	var owner, tables, theirs int
	err = use(db, func(s *session) {
		if s.get([]any{&owner}, "PRAGMA application_id"); owner == 0 {
			s.get([]any{&tables, &theirs}, `SELECT count(*), count(*) FILTER (WHERE name IN ('journal_rows', 'journal_sessions', 'agent_session_records'))
				FROM sqlite_schema`)
		}
	})
	if owner != 0 || err == nil && tables > 0 {
		return theirs > 0
	}
	// Until a first checkpoint, a database's tables are only at the start of its log.
	log, err := os.Open(path + "-wal")
	if err != nil {
		return false
	}
	defer log.Close()
	start, _ := io.ReadAll(io.LimitReader(log, 1<<20)) // what could be read may do
	return bytes.Contains(start, []byte("journal_sessions")) && !bytes.Contains(start, []byte("CREATE TABLE wholes"))
}

func refuseElectrons(path string) error {
	if IsElectrons(path) {
		return chat.Refuse(chat.JournalIsElectrons, chat.Facts{Path: path})
	}
	return nil
}
