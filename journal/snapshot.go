package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"

	"orca/chat"
)

// Snapshot is one chat at one moment, with what this build doesn't know of it.
type Snapshot struct {
	Entry Entry
	// Record is Entry.Record as JSON, with every stored field.
	Record json.RawMessage
	Queue  chat.Queue
	Draft  chat.Content
	Open   []chat.Item

	history history
}

// StoredItem is a whole item, and its JSON with every stored field.
type StoredItem struct {
	chat.Item
	JSON json.RawMessage
}

// Revised returns the item with other content, and the same unknown fields.
func (s StoredItem) Revised(item chat.Item) StoredItem {
	bare := item
	bare.Position, bare.Revision = 0, 0
	return StoredItem{item, encodeOver(s.JSON, bare)}
}

// Snapshot runs read on a chat as it is now. It has a connection of its own, so
// it holds up nobody however long it takes. Read's own error is returned as it is.
func (j *Journal) Snapshot(ctx context.Context, id chat.ID, read func(*Snapshot) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	db, err := connect(j.path, 1, "mode=ro")
	if err != nil {
		return j.refusal(err, chat.JournalUnavailable)
	}
	defer db.Close()
	var refused error
	err = use(db, func(s *session) {
		s.exec("BEGIN")
		var h history
		if h, refused = findHistory(s, id); refused != nil {
			return
		}
		snapshot := &Snapshot{Entry: h.entry(), Queue: h.queue(), Draft: h.draft(), Open: h.open(), history: h}
		var stored []byte
		if h.get([]any{&stored}, "SELECT record FROM chats WHERE number=?", h.number) {
			snapshot.Record = encodeOver(stored, snapshot.Entry.Record)
			refused = read(snapshot)
		}
	})
	if j.newer() && err != nil {
		return j.frozen
	}
	return cmp.Or(j.refusal(err, chat.JournalUnavailable), refused)
}

// Err returns why Items or Images ended early, if one did.
func (s *Snapshot) Err() error { return s.history.err }

// Items yields the history, oldest first. A row that can't be decoded is an
// unreadable item, whose JSON has the row's bytes under "stored".
func (s *Snapshot) Items() iter.Seq[StoredItem] {
	return func(yield func(StoredItem) bool) {
		h := s.history
		var row, head storedRow
		var appended []byte
		for range h.each(row.columns(), selectRows+byPosition+"ORDER BY position, sequence", h.number) {
			if row.position == head.position {
				appended = append(appended, row.body...)
				continue
			}
			if head.position != 0 && !yield(h.storedItem(head, appended)) {
				return
			}
			head, appended = row, nil
		}
		if head.position != 0 && h.err == nil {
			yield(h.storedItem(head, appended))
		}
	}
}

func (h history) storedItem(head storedRow, appended []byte) StoredItem {
	body, item := head.body, decodeItem(head.body)
	var whole []byte
	if item.Clipped && h.get([]any{&whole}, selectWhole, h.number, head.position) {
		body, item = whole, decodeItem(whole)
	}
	if item.Kind == chat.KindUnreadable && decode[chat.Item](body).Kind == "" {
		body = encode(struct {
			chat.Item
			Stored []byte `json:"stored"`
		}{item, body})
	}
	item.Position = head.position
	stored := StoredItem{item, body}
	if len(appended) == 0 {
		return stored
	}
	item.Text += string(appended)
	return stored.Revised(item)
}

// Images yields each picture that the chat has, with its file.
func (s *Snapshot) Images() iter.Seq2[chat.Image, []byte] {
	return func(yield func(chat.Image, []byte) bool) {
		var id string
		var about, data []byte
		for range s.history.each([]any{&id, &about, &data},
			"SELECT id, about, body FROM attachments JOIN images ON id=image WHERE chat=? ORDER BY image", s.history.number) {
			image := decode[chat.Image](about)
			if image.ID = id; !yield(image, data) {
				return
			}
		}
	}
}
