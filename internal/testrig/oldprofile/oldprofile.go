// Package oldprofile makes profiles of the Electron Orca, from a description of its formats.
package oldprofile

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// Began is the time of every chat's creation, in Unix milliseconds. Its rows follow a second apart.
const Began = 1_750_000_000_000

// Epoch is every chat's live one.
const Epoch = "live"

// Tester is what a test and a property have in common.
type Tester interface {
	Helper()
	Fatal(...any)
}

// Chat is one chat. Only ID must be set.
type Chat struct {
	ID, Workspace, Name string
	// Provider is "claude" unless set, and Session is its id for the conversation.
	Provider, Session string
	Closed            bool
	// Rows are JSON objects, which are given the fields that every row has.
	Rows []string
}

// Item is a row that revises an item.
func Item(id string, revision int, body string) string {
	return fmt.Sprintf(`{"kind":"item","itemId":%q,"revision":%d,"body":%s}`, id, revision, body)
}

// Message is the body of a message with one text.
func Message(role, text string) string {
	return fmt.Sprintf(`{"kind":"message","role":%q,"blocks":[{"type":"text","text":%s}]}`, role, quoted(text))
}

// Submission is the row of a message that the user sent.
func Submission(client, text string) string {
	return fmt.Sprintf(`{"kind":"submission","clientMessageId":%q,"body":%s}`, client, Message("user", text))
}

// Dispatch is the row that tells how a submission fared.
func Dispatch(client, state, echo string) string {
	return fmt.Sprintf(`{"kind":"dispatch","clientMessageId":%q,"state":%q,"providerItemId":%q,"reason":null}`, client, state, echo)
}

// Turn is the rows of a message and its reply, under ids that start with name.
func Turn(name, prompt, reply string) []string {
	return []string{
		Submission(name, prompt), Dispatch(name, "accepted", name+"-echo"),
		Item(name+"-turn", 1, `{"kind":"turn","turnId":"t","state":"running"}`),
		Item(name+"-echo", 1, Message("user", prompt)), Item(name+"-reply", 1, Message("assistant", reply)),
		Item(name+"-turn", 2, `{"kind":"turn","turnId":"t","state":"completed"}`),
	}
}

func quoted(value any) []byte {
	text, _ := json.Marshal(value) // only strings and their lists
	return text
}

func hashed(id string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(id)))[:32] }

func (c Chat) workspace() string { return cmp.Or(c.Workspace, "workspace") }

// File returns the path of the chat's per-chat file.
func (c Chat) File(dir string) string {
	return filepath.Join(dir, "agent-session-journal", hashed(c.workspace()), hashed(c.ID), "journal.db")
}

// SharedFile returns the path of the shared file.
func SharedFile(dir string) string { return filepath.Join(dir, "agent-session-journal.db") }

// RecordsFile returns the path of the records file.
func RecordsFile(dir string) string {
	return filepath.Join(dir, "agent-sessions", "agent-sessions.json")
}

func (c Chat) record() string {
	provider, chain := cmp.Or(c.Provider, "claude"), ""
	if c.Session != "" {
		field := cmp.Or(map[string]string{"codex": "threadId"}[provider], "sessionId")
		link := `{"linkId":"l","handle":{"provider":"` + provider + `","` + field + `":%q}}`
		chain = fmt.Sprintf(link+","+link, "superseded", c.Session)
	}
	return fmt.Sprintf(`{"sessionId":%q,"provider":%q,"conversationName":%s,"createdAt":%d,"updatedAt":%d,"lease":{},
		"location":{"workspaceId":%s,"workspaceKind":"folder"},"providerHandleChain":[%s]}`,
		c.ID, provider, quoted(c.Name), int64(Began), Began+1000*int64(len(c.Rows)), quoted(c.workspace()), chain)
}

const rowsTable = `PRAGMA journal_mode=WAL;
	CREATE TABLE journal_rows (session_id TEXT, epoch TEXT, seq INTEGER, ts INTEGER, row_json TEXT, PRIMARY KEY (session_id, epoch, seq));`

// PerChat writes a file for each chat, and the records file.
func PerChat(t Tester, dir string, chats ...Chat) {
	t.Helper()
	for _, c := range chats {
		must(t, c.Create(t, dir).Close())
	}
	Records(t, dir, chats...)
}

// Create writes a per-chat file and leaves it in use, with all of it in its log.
func (c Chat) Create(t Tester, dir string) *sql.DB {
	t.Helper()
	db := Open(t, c.File(dir))
	Exec(t, db, rowsTable+"CREATE TABLE journal_sessions (session_id TEXT PRIMARY KEY, epoch TEXT, updated_at INTEGER); PRAGMA user_version=2")
	Exec(t, db, "INSERT INTO journal_sessions VALUES (?, ?, 0)", c.ID, Epoch)
	c.Append(t, db, 1, c.Rows...)
	return db
}

// Append writes rows from a sequence on, in one transaction.
func (c Chat) Append(t Tester, db *sql.DB, seq int, rows ...string) {
	t.Helper()
	Exec(t, db, "BEGIN")
	for i, row := range rows {
		at := Began + 1000*int64(seq+i)
		if rest, object := strings.CutPrefix(row, "{"); object {
			row = fmt.Sprintf(`{"v":3,"epoch":%q,"seq":%d,"fence":1,"ts":%d,%s`, Epoch, seq+i, at, rest)
		}
		Exec(t, db, "INSERT INTO journal_rows VALUES (?, ?, ?, ?, ?)", c.ID, Epoch, seq+i, at, row)
	}
	Exec(t, db, "COMMIT")
}

// Records writes the records file.
func Records(t Tester, dir string, chats ...Chat) {
	t.Helper()
	var records []string
	visible := []string{}
	for _, c := range chats {
		if records = append(records, fmt.Sprintf("%q:%s", c.ID, c.record())); !c.Closed {
			visible = append(visible, c.ID)
		}
	}
	must(t, os.MkdirAll(filepath.Dir(RecordsFile(dir)), 0o700))
	must(t, os.WriteFile(RecordsFile(dir),
		fmt.Appendf(nil, `{"schemaVersion":2,"records":{%s},"visibleSessionIds":%s}`, strings.Join(records, ","), quoted(visible)), 0o600))
}

// Shared writes the shared file and leaves it in use. Before version 4 the records have a file of their own.
func Shared(t Tester, dir string, version int, chats ...Chat) *sql.DB {
	t.Helper()
	db := Open(t, SharedFile(dir))
	Exec(t, db, rowsTable+"CREATE TABLE journal_sessions (session_id TEXT PRIMARY KEY, workspace_id TEXT, epoch TEXT);"+fmt.Sprint("PRAGMA user_version=", version))
	if version < 4 {
		Records(t, dir, chats...)
	} else {
		Exec(t, db, `CREATE TABLE agent_session_records (session_id TEXT PRIMARY KEY, record_json TEXT);
			CREATE TABLE agent_session_tabs (tab_id TEXT, session_id TEXT, position INTEGER)`)
	}
	for i, c := range chats {
		Exec(t, db, "INSERT INTO journal_sessions VALUES (?, ?, ?)", c.ID, c.workspace(), Epoch)
		if c.Append(t, db, 1, c.Rows...); version >= 4 {
			Exec(t, db, "INSERT INTO agent_session_records VALUES (?, ?)", c.ID, c.record())
			Exec(t, db, "INSERT INTO agent_session_tabs SELECT ?1, ?1, ?2 WHERE NOT ?3", c.ID, i, c.Closed)
		}
	}
	return db
}

// Open opens or makes a database, on one connection.
func Open(t Tester, path string) *sql.DB {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	db, err := sql.Open("sqlite3", path+"?_synchronous=OFF")
	must(t, err)
	db.SetMaxOpenConns(1)
	return db
}

// Exec runs statements.
func Exec(t Tester, db *sql.DB, query string, args ...any) {
	t.Helper()
	_, err := db.Exec(query, args...)
	must(t, err)
}

// Alter runs statements on a file that is not in use.
func Alter(t Tester, path, query string) {
	t.Helper()
	db := Open(t, path)
	Exec(t, db, query)
	must(t, db.Close())
}

// State returns the name, time and content of all that is at some paths, to compare.
func State(t Tester, paths ...string) (state string) {
	t.Helper()
	for _, root := range paths {
		must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err == nil {
				content, _ := os.ReadFile(path) // a folder has none
				state += fmt.Sprintf("%s %d %x\n", path, info.ModTime().UnixNano(), sha256.Sum256(content))
			}
			return err
		}))
	}
	return state
}

func must(t Tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
