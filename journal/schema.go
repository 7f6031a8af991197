package journal

import (
	"context"
	"database/sql"
	"fmt"

	"orca/chat"
)

// applicationID marks the file as ours. It spells "Orca".
const applicationID = 0x4f726361

// migrations[n] takes a file from format n to n+1. A released entry never changes.
var migrations = []string{`
CREATE TABLE chats (
	number   INTEGER PRIMARY KEY,
	id       TEXT NOT NULL UNIQUE,
	epoch    INTEGER NOT NULL DEFAULT 1,
	sequence INTEGER NOT NULL DEFAULT 0, -- of the last row written
	written  INTEGER NOT NULL DEFAULT 0, -- when, in Unix milliseconds
	record   BLOB NOT NULL,              -- JSON
	lease    BLOB
) STRICT;

CREATE TABLE rows (
	chat     INTEGER NOT NULL,
	sequence INTEGER NOT NULL,
	position INTEGER NOT NULL,
	op       TEXT NOT NULL,    -- item, text or gone
	open     INTEGER NOT NULL,
	key      TEXT,             -- the writer's name for the item
	body     BLOB,             -- the item as JSON, or the appended text
	PRIMARY KEY (chat, sequence)
) STRICT;
CREATE INDEX rows_by_position ON rows (chat, position, sequence) WHERE op != 'gone';
CREATE INDEX open_rows ON rows (chat, position) WHERE open;
CREATE UNIQUE INDEX rows_by_key ON rows (chat, key) WHERE key IS NOT NULL;

-- The whole form of each item whose row holds only a preview.
CREATE TABLE wholes (
	chat     INTEGER NOT NULL,
	position INTEGER NOT NULL,
	body     BLOB NOT NULL,
	PRIMARY KEY (chat, position)
) STRICT;

CREATE TABLE drafts (chat INTEGER PRIMARY KEY, text BLOB NOT NULL) STRICT;
CREATE TABLE trust (folder TEXT PRIMARY KEY, trusted INTEGER NOT NULL) STRICT;
`}

// prepare checks that the file is ours before anything writes to it, and
// brings it to the current format.
func (j *Journal) prepare(db *sql.DB) error {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return err
	}
	s := &session{conn: conn}
	defer s.release()

	var owner, format, tables int
	s.get([]any{&owner, &format, &tables}, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`)
	switch {
	case s.err != nil:
		return s.err
	case owner != applicationID && (owner != 0 || tables > 0) || format < 0:
		return chat.Refuse(chat.JournalCorrupt, chat.Facts{Path: j.path})
	case format > len(migrations):
		return chat.Refuse(chat.JournalNewer, chat.Facts{Path: j.path})
	case format == len(migrations):
		return nil
	}
	s.exec("PRAGMA auto_vacuum=INCREMENTAL; PRAGMA journal_mode=WAL")
	s.exec("BEGIN IMMEDIATE")
	for _, migration := range migrations[format:] {
		s.exec(migration)
	}
	s.exec(fmt.Sprintf("PRAGMA application_id=%d; PRAGMA user_version=%d", applicationID, len(migrations)))
	s.exec("COMMIT")
	return s.err
}
