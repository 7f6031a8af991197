package electron

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"orca/chat"
	"orca/host/internal/intake"
)

// history is the live epoch of one chat in a snapshot.
type history struct {
	*snapshot
	session, epoch string
	// notes tell of what a copy will lack. If the file holds some of that, the history is partial.
	notes   []*chat.Refusal
	partial bool

	// What a survey found.
	stamp  string
	size   int64
	latest int64 // in Unix milliseconds
	handle handle
	prompt string // the first
}

// sessions returns each chat's live epoch. Where none is named, that is the last written.
func (s *snapshot) sessions() (epochs map[string]string, err error) {
	epochs = map[string]string{}
	var session, epoch string
	note := func() error {
		epochs[session] = cmp.Or(epochs[session], epoch)
		return nil
	}
	if s.tables["journal_sessions"] {
		err = s.each([]any{&session, &epoch}, note, "SELECT session_id, epoch FROM journal_sessions")
	}
	if s.tables["journal_rows"] && (err == nil || isDamage(err)) {
		query := "SELECT session_id, epoch FROM journal_rows GROUP BY 1, 2 ORDER BY max(ts) DESC"
		if len(epochs) > 0 && err == nil {
			query = strings.Replace(query, "GROUP", "WHERE session_id NOT IN (SELECT session_id FROM journal_sessions) GROUP", 1)
		}
		if err = s.each([]any{&session, &epoch}, note, query); isDamage(err) && len(epochs) > 0 {
			err = nil // the history that it is in says so
		}
	}
	return epochs, err
}

// rows visits the history in order, as far as the file can be read.
func (h *history) rows(ctx context.Context, visit func(moment, []byte)) (damaged bool, err error) {
	if !h.tables["journal_rows"] {
		return false, nil
	}
	var at moment
	var text sql.RawBytes
	err = h.each([]any{&at.seq, &at.ts, &text}, func() error {
		visit(at, text)
		return ctx.Err()
	}, "SELECT CAST(seq AS INTEGER), CAST(coalesce(ts, 0) AS INTEGER), row_json FROM journal_rows WHERE session_id=? AND epoch=? ORDER BY seq", h.session, h.epoch)
	if isDamage(err) {
		return true, nil
	}
	return false, err
}

// survey reads the history once, for what must be known before it is copied.
func (h *history) survey(ctx context.Context) error {
	const opening = 100 // rows that may hold the first message
	sum, count := sha256.New(), 0
	damaged, err := h.rows(ctx, func(at moment, text []byte) {
		fmt.Fprintln(sum, at.seq, len(text))
		sum.Write(text)
		h.size, h.latest = h.size+int64(len(text)), max(h.latest, at.ts)
		h.partial = h.partial || h.perChat && losesPicture(text)
		if count++; count <= opening && h.prompt == "" {
			h.glance(text)
		}
	})
	if err != nil {
		return unreadable(h.source, err)
	}
	if damaged {
		h.lacks(chat.ElectronDamaged, 0)
	}
	if h.count("journal_repairs", "session_id=? AND epoch=?", h.session, h.epoch) > 0 {
		h.notes = append(h.notes, chat.Refuse(chat.ElectronRepaired, chat.Facts{}))
	}
	queued := h.count("queued_messages", "session_id=?", h.session)
	if h.perChat { // so all of it is this chat's, whatever its columns
		queued = h.count("queued_messages", "true")
	}
	if queued > 0 {
		h.lacks(chat.ElectronQueueLeft, queued)
	}
	others := h.otherRows()
	if others > 0 {
		h.lacks(chat.ElectronRowsLeft, others)
	}
	if h.newer() {
		h.lacks(chat.ElectronPartlyRead, 0)
	}
	fmt.Fprintln(sum, queued, others)
	h.stamp = hex.EncodeToString(sum.Sum(nil)[:16])
	return nil
}

func (h *history) lacks(reason chat.Reason, count int) {
	h.notes, h.partial = append(h.notes, chat.Refuse(reason, chat.Facts{Path: h.source, Count: count})), true
}

// otherRows counts what else a per-chat file holds.
func (h *history) otherRows() (rows int) {
	if !h.perChat {
		return 0
	}
	for table := range h.tables {
		switch {
		case table == "journal_rows":
			rows += h.count(table, "session_id!=?", h.session)
		case table != "journal_sessions" && table != "journal_repairs" && table != "queued_messages" && !strings.HasPrefix(table, "sqlite_"):
			rows += h.count(table, "true")
		}
	}
	return rows
}

// count is 0 for a table that isn't there, or has other columns.
func (s *snapshot) count(table, condition string, args ...any) (rows int) {
	if s.tables[table] {
		_ = s.QueryRow(`SELECT count(*) FROM "`+strings.ReplaceAll(table, `"`, `""`)+`" WHERE `+condition, args...).Scan(&rows)
	}
	return rows
}

// glance takes from an early row what a missing record would have said.
func (h *history) glance(text []byte) {
	var r row
	var said body
	if json.Unmarshal(text, &r) != nil {
		return
	}
	h.handle = cmp.Or(h.handle, r.ProviderHandle)
	if json.Unmarshal(r.Body, &said) != nil || said.Role != "user" {
		return
	}
	for _, text := range said.Blocks {
		var b block
		if json.Unmarshal(text, &b) == nil {
			h.prompt = cmp.Or(h.prompt, name(b.Text))
		}
	}
}

// read folds the history, with the bodies in a file, and gives the sink its items.
func (h *history) read(ctx context.Context, to intake.Sink) error {
	spool, err := os.CreateTemp(h.dir, "bodies")
	if err != nil {
		return cannotSave(err)
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	buffered := bufio.NewWriterSize(spool, 64<<10)
	folded := newFold(buffered)
	if _, err := h.rows(ctx, folded.add); err != nil {
		return unreadable(h.source, err)
	}
	if err := errors.Join(folded.err, buffered.Flush()); err != nil {
		return cannotSave(err)
	}
	for _, note := range h.notes {
		to.Note(note)
	}
	return tell(folded, spool, to)
}

// tell gives the sink the items of a fold.
func tell(folded *fold, spool io.ReaderAt, to intake.Sink) error {
	t := &teller{to: to, spool: spool}
	for _, s := range folded.order() {
		if t.slot(s); t.err != nil {
			return t.err
		}
	}
	t.flushCalls()
	return t.err
}
