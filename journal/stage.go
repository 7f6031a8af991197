package journal

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"time"

	"orca/chat"
	"orca/internal/match"
)

// One transaction of an import writes at most that many items and bytes. An
// item or a picture that is larger has a transaction to itself.
const stageItems, stageBytes = 512, 256 << 10

// Stage is a history on its way in. No list or search has it until it is
// published, and the next start clears it away if it never is.
type Stage struct {
	journal *Journal
	id      chat.ID
	// written sums up every item that was added.
	written hash.Hash
	count   int64
	images  map[string][sha256.Size]byte

	batch     []stagedItem
	batchSize int
}

// stagedItem is encoded beforehand, so that the writer only has to store it.
type stagedItem struct {
	position    chat.Position
	body, whole []byte
	client      string
	searchable  bool
}

// Stage begins a history under an id that no chat has.
func (j *Journal) Stage(id chat.ID) (*Stage, error) {
	return &Stage{journal: j, id: id, written: sha256.New(), images: map[string][sha256.Size]byte{}}, j.Create(chat.Record{ID: id})
}

// Add puts a finished item at the end, with those fields of its stored form, if
// it has one, that this build doesn't know.
func (g *Stage) Add(item chat.Item, stored []byte) error {
	item.Position, item.Revision, item.Clipped = 0, 0, false
	next := stagedItem{position: chat.Position(g.count + 1), client: item.ClientID, searchable: len(match.Texts(item)) > 0}
	if short, clipped := preview(item); clipped {
		next.whole, item = encodeOver(stored, item), short
	}
	next.body = encodeOver(stored, item)
	size := len(next.body) + len(next.whole)
	if len(g.batch) == stageItems || g.batchSize+size > stageBytes {
		if err := g.flush(); err != nil {
			return err
		}
	}
	g.count++
	g.batch, g.batchSize = append(g.batch, next), g.batchSize+size
	next.sumInto(g.written)
	return nil
}

func (i stagedItem) sumInto(sum hash.Hash) {
	_ = binary.Write(sum, binary.BigEndian, []int64{int64(i.position), int64(len(i.body)), int64(len(i.whole))}) // a hash takes anything
	sum.Write(i.body)
	sum.Write(i.whole)
}

func (g *Stage) flush() error {
	batch := g.batch
	if g.batch, g.batchSize = nil, 0; len(batch) == 0 {
		return nil
	}
	return g.write(func(h history) {
		for _, item := range batch {
			h.exec("INSERT INTO rows (chat, sequence, position, op, open, body) VALUES (?1, ?2, ?2, 'item', 0, ?3)", h.number, item.position, item.body)
			if item.whole != nil {
				h.exec("INSERT INTO wholes (chat, position, body) VALUES (?, ?, ?)", h.number, item.position, item.whole)
			}
			if item.searchable {
				h.exec("INSERT INTO documents (chat, position) VALUES (?, ?)", h.number, item.position)
			}
			if item.client != "" {
				(&Tx{history: h}).Claim(item.client)
			}
		}
		h.exec("UPDATE chats SET sequence=? WHERE number=?", g.count, h.number)
	})
}

// Attach stores a picture.
func (g *Stage) Attach(image chat.Image, data []byte) error {
	if _, held := g.images[image.ID]; held {
		return nil
	}
	g.images[image.ID] = sha256.Sum256(data)
	return g.write(func(h history) { (&Tx{history: h}).Attach(image, data) })
}

func (g *Stage) write(work func(history)) error {
	var missing error
	err := g.journal.doChore(func(s *session) {
		var h history
		if h, missing = findHistory(s, g.id); missing == nil {
			work(h)
		}
	})
	if err != nil {
		return err
	}
	return missing
}

// Verify stores what is left, reads all back, and refuses a copy that is not what was added.
func (g *Stage) Verify(ctx context.Context) error {
	if err := g.flush(); err != nil {
		return err
	}
	mismatch := chat.Refuse(chat.ImportMismatch, chat.Facts{})
	read := sha256.New()
	// In short views, since the log can't be emptied past a reader.
	for after, more := chat.Position(0), true; more; {
		more = false
		err := g.journal.viewHistory(ctx, g.id, func(h history) error {
			var item stagedItem
			for range h.each([]any{&item.position, &item.body, &item.whole}, `SELECT rows.position, rows.body, wholes.body FROM rows
				LEFT JOIN wholes USING (chat, position) WHERE chat=? AND sequence>? ORDER BY sequence LIMIT ?`, h.number, after, stageItems) {
				item.sumInto(read)
				after, more = after+1, true
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !bytes.Equal(read.Sum(nil), g.written.Sum(nil)) {
		return mismatch
	}
	for id, sum := range g.images {
		data, err := g.journal.Image(ctx, g.id, id)
		if err != nil {
			return err
		}
		if sha256.Sum256(data) != sum {
			return mismatch
		}
	}
	return nil
}

// Discard removes the history, unless it has been published.
func (g *Stage) Discard() error { return g.journal.Delete(g.id) }

// ID names the history to [Journal.Write], for the step that calls [Tx.Publish].
func (g *Stage) ID() chat.ID { return g.id }

// Publish makes a staged history the chat that a record describes.
func (tx *Tx) Publish(record chat.Record) {
	tx.history.exec("UPDATE chats SET id=?, record=? WHERE number=?", record.ID, encode(record), tx.history.number)
	tx.history.point.Epoch++ // for a reader of a deleted chat with that id
	tx.wrote = true
}

// Replace gives the chat a staged history in place of its own, in a new epoch.
// It keeps its record, queue, mail, draft, pictures and lease.
func (tx *Tx) Replace(with *Stage) error {
	old := tx.history
	h, err := findHistory(old.session, with.id)
	if err != nil {
		return err
	}
	var id chat.ID
	var record, lease []byte
	var paused bool
	h.get([]any{&id, &record, &paused, &lease}, "DELETE FROM chats WHERE number=? RETURNING id, record, paused, lease", old.number)
	h.exec("UPDATE chats SET id=?, record=?, paused=?, lease=? WHERE number=?", id, record, paused, lease, h.number)
	for _, table := range []string{"followups", "mail", "sends", "drafts", "attachments"} {
		h.exec("UPDATE OR REPLACE "+table+" SET chat=? WHERE chat=?", h.number, old.number)
	}
	h.exec(dropCheckpoints, old.number)
	h.exec("INSERT INTO deleted (number) VALUES (?)", old.number)
	h.point = chat.Point{Epoch: old.point.Epoch + 1, Sequence: max(h.point.Sequence, old.point.Sequence)}
	tx.history, tx.wrote = h, true
	return nil
}

// Backdate has what this step writes count as written at another time.
func (tx *Tx) Backdate(at time.Time) { tx.at = at }

// Reserve stores empty chats that count as written when their Written says, in
// one transaction. It leaves alone any whose id is taken.
func (j *Journal) Reserve(entries []Entry) error {
	bodies := make([][]byte, len(entries))
	for i, entry := range entries {
		bodies[i] = encode(entry.Record)
	}
	return j.write(func(s *session) chat.ID {
		for i, entry := range entries {
			s.exec("INSERT OR IGNORE INTO chats (id, record, written) VALUES (?, ?, ?)", entry.Record.ID, bodies[i], entry.Written.UnixMilli())
		}
		return ""
	})
}
