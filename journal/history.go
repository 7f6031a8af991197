package journal

import (
	"context"
	"slices"

	"orca/chat"
)

// What a row does to its item.
const (
	opItem = "item"
	opText = "text"
	opGone = "gone"
)

const (
	// pageBytes ends each half of a page early.
	pageBytes = 1 << 20
	// A reader that is further behind than this starts afresh.
	mostRowsBehind = 4096
)

// selectWhole reads an item whose row holds only a preview.
const selectWhole = "SELECT body FROM wholes WHERE chat=? AND position=?"

// The partial index on position serves only a query that repeats its condition.
const (
	selectRows = "SELECT sequence, position, op, body FROM rows "
	byPosition = "INDEXED BY rows_by_position WHERE op!='gone' AND chat=? "
	// An item's full revision is its first row.
	itemRow = "FROM rows " + byPosition + "AND position=? ORDER BY sequence LIMIT 1"
)

// Read returns what brings a reader from since to the present, with the page
// that want names, if any. A reader that is new, in another epoch or far
// behind gets a snapshot instead, whose page is want or else fallback.
func (j *Journal) Read(ctx context.Context, id chat.ID, since chat.Point, want *chat.Range, fallback chat.Range) (chat.Update, error) {
	var update chat.Update
	err := j.viewHistory(ctx, id, func(h history) error {
		update.Point = h.point
		update.Fresh = since.Epoch != h.point.Epoch || since.Sequence > h.point.Sequence // ahead: a backup was restored
		if !update.Fresh {
			update.Rows, update.Fresh = h.rowsAfter(since.Sequence)
		}
		if update.Fresh || h.queued > since.Sequence {
			update.Queue = new(h.queue())
		}
		if update.Fresh {
			update.Open = h.open()
			if want == nil {
				want = &fallback
			}
		}
		if want != nil {
			update.Page = new(h.page(*want))
		}
		return nil
	})
	return update, err
}

// Whole returns an item with nothing left out.
func (j *Journal) Whole(ctx context.Context, id chat.ID, position chat.Position) (item chat.Item, err error) {
	err = j.viewHistory(ctx, id, func(h history) error {
		var found bool
		if item, found = h.whole(position); !found {
			return chat.Refuse(chat.ItemNotFound, chat.Facts{})
		}
		return nil
	})
	return item, err
}

func (j *Journal) viewHistory(ctx context.Context, id chat.ID, read func(history) error) error {
	return j.view(ctx, func(s *session) error {
		h, err := findHistory(s, id)
		if err != nil {
			return err
		}
		return read(h)
	})
}

// history reads one chat's rows.
type history struct {
	*session
	number int64
	point  chat.Point
	queued int64 // the sequence of the queue's last change
}

func findHistory(s *session, id chat.ID) (history, error) {
	h := history{session: s}
	if !s.get([]any{&h.number, &h.point.Epoch, &h.point.Sequence, &h.queued}, "SELECT number, epoch, sequence, queued FROM chats WHERE id=?", id) {
		return h, chat.Refuse(chat.ChatNotFound, chat.Facts{})
	}
	return h, nil
}

// storedRow is a row before decoding.
type storedRow struct {
	sequence int64
	position chat.Position
	op       string
	body     []byte
}

func (r *storedRow) columns() []any { return []any{&r.sequence, &r.position, &r.op, &r.body} }

func (r *storedRow) decode() chat.Row {
	row := chat.Row{Sequence: r.sequence, Position: r.position}
	switch r.op {
	case opGone:
	case opText:
		row.Text = string(r.body)
	default:
		row.Item = new(decodeItem(r.body))
	}
	return row
}

// fold turns rows, with each item's in order, into items by position.
func fold(rows []chat.Row) []chat.Item {
	var all chat.History
	all.Apply(chat.Update{Page: &chat.Page{To: chat.End}})
	all.Apply(chat.Update{Rows: rows})
	return all.Items()
}

func (h history) rows(query string, args ...any) []chat.Row {
	var rows []chat.Row
	var row storedRow
	for range h.each(row.columns(), selectRows+query, args...) {
		rows = append(rows, row.decode())
	}
	return rows
}

func (h history) rowsAfter(sequence int64) (rows []chat.Row, tooMany bool) {
	const after = "WHERE chat=? AND sequence>? ORDER BY sequence"
	if h.point.Sequence-sequence > mostRowsBehind &&
		h.get([]any{new(int)}, "SELECT 1 FROM rows "+after+" LIMIT 1 OFFSET ?", h.number, sequence, mostRowsBehind) {
		return nil, true
	}
	return h.rows(after, h.number, sequence), false
}

func (h history) openHeads() []chat.Item {
	heads := fold(h.rows("INDEXED BY open_rows WHERE open AND chat=? ORDER BY position", h.number))
	return slices.DeleteFunc(heads, func(item chat.Item) bool { return !item.Open() }) // the unreadable
}

func (h history) open() []chat.Item {
	var rows []chat.Row
	for _, head := range h.openHeads() {
		rows = append(rows, h.rowsOf(head.Position)...)
	}
	return fold(rows)
}

func (h history) rowsOf(position chat.Position) []chat.Row {
	return h.rows(byPosition+"AND position=? ORDER BY sequence", h.number, position)
}

func (h history) whole(position chat.Position) (chat.Item, bool) {
	rows := h.rowsOf(position)
	if len(rows) == 0 || rows[0].Item == nil {
		return chat.Item{}, false
	}
	var body []byte
	if rows[0].Item.Clipped && h.get([]any{&body}, selectWhole, h.number, position) {
		rows[0].Item = new(decodeItem(body))
	}
	return fold(rows)[0], true
}

func (h history) page(r chat.Range) chat.Page {
	page := chat.Page{To: chat.End}
	older, stop := h.walk(r.Before, "AND position<? ORDER BY position DESC, sequence DESC", r.At)
	if stop != 0 {
		page.From = stop + 1
	}
	newer, stop := h.walk(r.After, "AND position>=? ORDER BY position, sequence", r.At)
	if stop != 0 {
		page.To = stop
	}
	slices.Reverse(older)
	page.Items = fold(append(older, newer...))
	return page
}

// walk reads the rows of up to count items. It returns the position of the
// first item that it left, or 0 if it reached the end.
func (h history) walk(count int, order string, at chat.Position) (rows []chat.Row, stop chat.Position) {
	var row storedRow
	var current chat.Position
	size := 0
	for range h.each(row.columns(), selectRows+byPosition+order, h.number, at) {
		if row.position != current {
			if count <= 0 || size > pageBytes {
				return rows, row.position
			}
			current = row.position
			count--
		}
		size += len(row.body)
		rows = append(rows, row.decode())
	}
	return rows, 0
}
