package journal

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	quick "github.com/segmentio/encoding/json" // a launch waits for every listed chat's record

	"orca/chat"
)

// Entry is what is known of a chat without opening its history.
type Entry struct {
	Record chat.Record
	Point  chat.Point
	// Lease identifies the process that the chat last started, until that is
	// proven gone. Its form is the host's business.
	Lease []byte
	// Written is when the history last changed; zero if it never has.
	Written    time.Time
	Drafted    bool
	Unfinished bool // it has open items
	FollowUps  int
	Paused     bool
	Mail       int // how much waits
}

// Create stores a new chat.
func (j *Journal) Create(record chat.Record) error {
	body := encode(record)
	return j.write(func(s *session) chat.ID {
		s.exec("INSERT INTO chats (id, record) VALUES (?, ?)", record.ID, body)
		return ""
	})
}

// Entries returns every chat, listed or not, the last written first.
func (j *Journal) Entries(ctx context.Context) (entries []Entry, err error) {
	err = j.view(ctx, func(s *session) error {
		entries = readEntries(s, "ORDER BY written DESC, number DESC")
		return nil
	})
	return entries, err
}

// LiveEntries is Entries without the chats that are closed and have nothing to
// settle, send, copy or clear away. In time those are nearly all.
func (j *Journal) LiveEntries(ctx context.Context) (entries []Entry, err error) {
	const record = "CAST(record AS TEXT)"
	err = j.view(ctx, func(s *session) error {
		entries = readEntries(s, `WHERE lease NOTNULL OR written=0 OR number IN (SELECT chat FROM rows INDEXED BY open_rows WHERE open)
			OR iif(json_valid(`+record+`), json_extract(`+record+`, '$.listed', '$.later', '$.origin.owed')!='[false,null,null]', 1)
			ORDER BY written DESC, number DESC`)
		return nil
	})
	return entries, err
}

// Entry returns one chat's entry.
func (j *Journal) Entry(ctx context.Context, id chat.ID) (entry Entry, err error) {
	err = j.viewHistory(ctx, id, func(h history) error {
		entry = h.entry()
		return nil
	})
	return entry, err
}

// Entry returns the chat's entry as the earlier steps left it.
func (tx *Tx) Entry() Entry { return tx.history.entry() }

func (h history) entry() Entry {
	if entries := readEntries(h.session, "WHERE number=?", h.number); len(entries) > 0 {
		return entries[0]
	}
	return Entry{}
}

// EditRecord changes the chat's record, apart from its id.
func (tx *Tx) EditRecord(edit func(*chat.Record)) {
	h := tx.history
	var id chat.ID
	var stored []byte
	h.get([]any{&id, &stored}, "SELECT id, record FROM chats WHERE number=?", h.number)
	record := decodeRecord(id, stored)
	edit(&record)
	h.exec("UPDATE chats SET record=? WHERE number=?", encodeOver(stored, record), h.number)
}

// SetLease stores the chat's lease; nil releases it.
func (tx *Tx) SetLease(lease []byte) {
	tx.history.exec("UPDATE chats SET lease=nullif(?, x'') WHERE number=?", lease, tx.history.number)
}

func readEntries(s *session, clause string, args ...any) []Entry {
	var (
		entries []Entry
		entry   Entry
		id      chat.ID
		record  []byte
		written int64
	)
	for range s.each([]any{&id, &record, &entry.Lease, &written, &entry.Drafted, &entry.Unfinished,
		&entry.Point.Epoch, &entry.Point.Sequence, &entry.Paused, &entry.FollowUps, &entry.Mail},
		`SELECT id, record, lease, written, EXISTS (SELECT 1 FROM drafts WHERE chat=number),
			EXISTS (SELECT 1 FROM rows INDEXED BY open_rows WHERE open AND chat=number),
			epoch, sequence, paused, (SELECT count(*) FROM followups WHERE chat=number),
			(SELECT count(*) FROM mail WHERE chat=number) FROM chats `+clause, args...) {
		entry.Record, entry.Written = decodeRecord(id, record), time.Time{}
		if written != 0 {
			entry.Written = time.UnixMilli(written)
		}
		if len(entries) == cap(entries) {
			entries = slices.Grow(entries, len(entries)) // append would copy thousands of them five times over
		}
		entries = append(entries, entry)
	}
	return entries
}

// decodeRecord keeps a chat whose record is unreadable in the list, unless it is
// known to be closed, so that its history can still be read.
func decodeRecord(id chat.ID, body []byte) chat.Record {
	var record chat.Record
	if quick.Unmarshal(body, &record) != nil {
		record = chat.Record{}
		_ = json.Unmarshal(body, &record) // which goes on past a field of the wrong type
		listed := decode[struct{ Listed *bool }](body).Listed
		record.Listed = listed == nil || *listed // as LiveEntries judges it
	}
	record.ID = id
	return record
}
