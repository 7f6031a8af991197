package journal

import (
	"database/sql"
	"fmt"

	"orca/chat"
)

// applicationID marks the file as ours. It spells "Orca".
const applicationID = 0x4f726361

// migrations[n] takes a file from format n to n+1. A released entry never changes.
var migrations = []string{`
CREATE TABLE chats (
	number   INTEGER PRIMARY KEY AUTOINCREMENT,
	id       TEXT NOT NULL UNIQUE,
	epoch    INTEGER NOT NULL DEFAULT 1,
	sequence INTEGER NOT NULL DEFAULT 0, -- of the last row written
	written  INTEGER NOT NULL DEFAULT 0, -- when, in Unix milliseconds
	queued   INTEGER NOT NULL DEFAULT 0, -- the sequence of the queue's last change
	paused   INTEGER NOT NULL DEFAULT 0,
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

-- The numbers of deleted chats whose histories are not all gone yet.
CREATE TABLE deleted (number INTEGER PRIMARY KEY) STRICT;

-- The search index, which index.go explains.
CREATE TABLE documents (
	number   INTEGER PRIMARY KEY AUTOINCREMENT,
	chat     INTEGER NOT NULL,
	position INTEGER NOT NULL,
	UNIQUE (chat, position)
) STRICT;
CREATE TABLE shards (
	number  INTEGER PRIMARY KEY,
	through INTEGER NOT NULL UNIQUE, -- its last document
	bytes   INTEGER NOT NULL,        -- of text
	held    INTEGER NOT NULL,        -- documents indexed
	lost    INTEGER NOT NULL         -- and deleted since
) STRICT;
CREATE TABLE words (shard INTEGER NOT NULL, last BLOB NOT NULL, block BLOB NOT NULL, PRIMARY KEY (shard, last)) STRICT;
CREATE TABLE scrap (shard INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER losses AFTER DELETE ON documents BEGIN
	UPDATE shards SET lost=lost+1 WHERE through=(SELECT min(through) FROM shards WHERE through>=old.number);
END;

CREATE TABLE followups (
	chat   INTEGER NOT NULL,
	id     INTEGER NOT NULL,
	client TEXT NOT NULL,
	text   BLOB NOT NULL,
	images BLOB NOT NULL, -- JSON
	PRIMARY KEY (chat, id)
) STRICT;

CREATE TABLE mail (
	chat     INTEGER NOT NULL,
	id       INTEGER NOT NULL,
	envelope BLOB NOT NULL, -- JSON
	text     BLOB NOT NULL,
	PRIMARY KEY (chat, id)
) STRICT;

-- The client id of every send that was taken.
CREATE TABLE sends (chat INTEGER NOT NULL, client TEXT NOT NULL, PRIMARY KEY (chat, client)) STRICT;

CREATE TABLE drafts (chat INTEGER PRIMARY KEY, text BLOB NOT NULL, images BLOB NOT NULL) STRICT;

-- Holder names a row's ref, and held says whether that agrees with the row. The body
-- is JSON. A row of chat 0 is dropped, and goes once its ref has let go of it.
CREATE TABLE checkpoints (
	id         INTEGER PRIMARY KEY,
	chat       INTEGER NOT NULL,
	sequence   INTEGER NOT NULL,
	holder     TEXT NOT NULL,
	repository TEXT NOT NULL,
	held       INTEGER NOT NULL DEFAULT 0,
	body       BLOB NOT NULL
) STRICT;
CREATE INDEX checkpoints_by_chat ON checkpoints (chat, sequence);
CREATE INDEX checkpoints_by_holder ON checkpoints (holder);
CREATE INDEX unheld_checkpoints ON checkpoints (holder, repository) WHERE NOT held;

-- Each picture once, by the hash of its file, and the chats that have it.
CREATE TABLE images (id TEXT PRIMARY KEY, about BLOB NOT NULL, body BLOB NOT NULL) STRICT;
CREATE TABLE attachments (chat INTEGER NOT NULL, image TEXT NOT NULL, PRIMARY KEY (chat, image)) STRICT;

-- The worktrees that Orca made, and the command that sets up each project's new ones.
CREATE TABLE worktrees (root TEXT PRIMARY KEY, project TEXT NOT NULL, base TEXT NOT NULL) STRICT;
CREATE TABLE setups (project TEXT PRIMARY KEY, command TEXT NOT NULL) STRICT;

-- The models, modes and commands that each agent last had in each folder, as JSON.
CREATE TABLE offers (agent TEXT NOT NULL, folder TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (agent, folder)) STRICT;

-- The agents' sessions that Orca has run, so that none is taken for a terminal's.
CREATE TABLE sessions (id TEXT PRIMARY KEY) STRICT;

CREATE TABLE trust (folder TEXT PRIMARY KEY, trusted INTEGER NOT NULL) STRICT;
`}

// chatTables are the tables whose column "chat" holds a chat's number.
var chatTables = []string{"rows", "wholes", "documents", "followups", "mail", "sends", "drafts", "attachments"}

// format returns the format of a file that is ours, which is 0 if it is empty.
func (j *Journal) format(db *sql.DB) (format int, err error) {
	var owner, tables int
	err = use(db, func(s *session) {
		s.get([]any{&owner, &format, &tables}, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
			FROM pragma_application_id, pragma_user_version`)
	})
	if err == nil && (owner != applicationID && (owner != 0 || tables > 0) || format < 0) {
		err = chat.Refuse(chat.JournalCorrupt, chat.Facts{Path: j.path})
	}
	return format, err
}

// migrate brings a file to the current format, in one transaction.
func migrate(db *sql.DB, format int) error {
	if format == len(migrations) {
		return nil
	}
	return use(db, func(s *session) {
		s.exec("PRAGMA auto_vacuum=INCREMENTAL; PRAGMA journal_mode=WAL")
		s.exec("BEGIN IMMEDIATE")
		for _, migration := range migrations[format:] {
			s.exec(migration)
		}
		s.exec(fmt.Sprintf("PRAGMA application_id=%d; PRAGMA user_version=%d", applicationID, len(migrations)))
		s.exec("COMMIT")
	})
}
