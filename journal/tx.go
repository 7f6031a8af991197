package journal

import (
	"cmp"
	"database/sql"
	"time"

	"orca/chat"
)

// Tx is one step's access to one chat. It sees the work of earlier steps.
// Its methods return no errors: once storage has failed they do nothing, and
// the whole transaction is undone.
type Tx struct {
	history history
	wrote   bool
	at      time.Time // when it counts as written, if not now
}

// Find returns the position of the item that was added under key.
func (tx *Tx) Find(key string) (position chat.Position, found bool) {
	found = tx.history.get([]any{&position}, "SELECT position FROM rows WHERE chat=? AND key=?", tx.history.number, key)
	return position, found
}

// Key returns the key that an item was added under.
func (tx *Tx) Key(position chat.Position) string {
	var key sql.NullString
	tx.history.get([]any{&key}, "SELECT key "+itemRow, tx.history.number, position)
	return key.String
}

// Item returns a whole item.
func (tx *Tx) Item(position chat.Position) (chat.Item, bool) { return tx.history.whole(position) }

// Open returns the open items, oldest first. They are previews, without the
// text appended to them, so revise what Item returns instead.
func (tx *Tx) Open() []chat.Item { return tx.history.openHeads() }

// Last returns up to n items from the end of the history, as previews.
func (tx *Tx) Last(n int) []chat.Item { return tx.Page(chat.Range{At: chat.End, Before: n}).Items }

// Page returns a stretch of the history, as previews.
func (tx *Tx) Page(r chat.Range) chat.Page { return tx.history.page(r) }

// Add puts an item at the end of the history. A key, unless empty, must be
// unique among the chat's items.
func (tx *Tx) Add(key string, item chat.Item) chat.Position {
	item.Position = chat.Position(tx.history.point.Sequence + 1)
	tx.insertItem(key, item, nil)
	return item.Position
}

// Revise replaces the item at item.Position, if there is one, and keeps any
// stored fields that this build doesn't know.
func (tx *Tx) Revise(item chat.Item) {
	if key, stored, found := tx.take(item.Position); found {
		tx.insertItem(key, item, stored)
	}
}

// MoveToEnd is Revise, except that the item gets a new position at the end.
func (tx *Tx) MoveToEnd(item chat.Item) {
	if key, stored, found := tx.take(item.Position); found {
		tx.insert(item.Position, opGone, false, "", nil)
		item.Position = chat.Position(tx.history.point.Sequence + 1)
		tx.insertItem(key, item, stored)
	}
}

// Append adds to an open item's text without rewriting it. It reports false,
// and writes nothing, when no open item is there.
func (tx *Tx) Append(position chat.Position, text string) bool {
	var open bool
	tx.history.get([]any{&open}, "SELECT open "+itemRow, tx.history.number, position)
	if open && text != "" {
		tx.insert(position, opText, false, "", []byte(text))
	}
	return open
}

// AppendOutput is Append for what a running tool prints. Once that is long, only
// its head and its tail are kept.
func (tx *Tx) AppendOutput(position chat.Position, text string) {
	var size int
	tx.history.get([]any{&size}, "SELECT coalesce(sum(length(body)), 0) FROM rows "+byPosition+"AND position=? AND op='text'", tx.history.number, position)
	if size+len(text) <= previewBytes {
		tx.Append(position, text)
	} else if item, found := tx.Item(position); found && item.Open() {
		item.Text = headAndTail(item.Text + text)
		tx.Revise(item)
	}
}

// Remove takes an item out of the history, if it is there.
func (tx *Tx) Remove(position chat.Position) {
	if _, _, found := tx.take(position); found {
		tx.insert(position, opGone, false, "", nil)
	}
}

// Cut deletes every item from a position on, and starts a new epoch.
func (tx *Tx) Cut(from chat.Position) {
	h := &tx.history
	h.exec("DELETE FROM rows WHERE chat=? AND position>=? AND op!='gone'", h.number, from)
	h.exec("DELETE FROM wholes WHERE chat=? AND position>=?", h.number, from)
	h.exec("DELETE FROM documents WHERE chat=? AND position>=?", h.number, from)
	h.point.Epoch++
	tx.wrote = true
}

// take deletes an item's rows and returns its key and stored body.
func (tx *Tx) take(position chat.Position) (key string, body []byte, found bool) {
	h := &tx.history
	if !h.get([]any{&key, &body}, "SELECT coalesce(key, ''), body "+itemRow, h.number, position) {
		return "", nil, false
	}
	h.exec("DELETE FROM rows WHERE chat=? AND position=? AND op!='gone'", h.number, position)
	h.exec("DELETE FROM wholes WHERE chat=? AND position=?", h.number, position)
	h.exec("DELETE FROM documents WHERE chat=? AND position=?", h.number, position)
	return key, body, true
}

func (tx *Tx) insertItem(key string, item chat.Item, stored []byte) {
	position := item.Position
	item.Position, item.Revision = 0, 0 // the row holds these
	if short, clipped := preview(item); clipped {
		tx.history.exec("INSERT INTO wholes (chat, position, body) VALUES (?, ?, ?)",
			tx.history.number, position, encodeOver(stored, item))
		item = short
	}
	tx.insert(position, opItem, item.Open(), key, encodeOver(stored, item))
	tx.history.addDocument(item, position)
}

func (tx *Tx) insert(position chat.Position, op string, open bool, key string, body []byte) {
	h := &tx.history
	h.point.Sequence++
	h.exec("INSERT INTO rows (chat, sequence, position, op, open, key, body) VALUES (?, ?, ?, ?, ?, nullif(?, ''), ?)",
		h.number, h.point.Sequence, position, op, open, key, body)
	tx.wrote = true
}

func (tx *Tx) finish() {
	if h := tx.history; tx.wrote {
		h.exec("UPDATE chats SET epoch=?, sequence=?, queued=?, written=? WHERE number=?",
			h.point.Epoch, h.point.Sequence, h.queued, cmp.Or(tx.at, time.Now()).UnixMilli(), h.number)
	}
}
