package host

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"orca/chat"
	"orca/host/internal/electron"
	"orca/host/internal/timeline"
	"orca/journal"
)

const (
	// quickCopy is how long a chat that is being opened waits for its history, before it shows progress instead.
	quickCopy  = 100 * time.Millisecond
	copyingKey = "copying"
)

// owedHistories are the chats whose histories are still in the Electron Orca's files.
type owedHistories struct {
	// open is [electron.Own.Open]. Tests give one that they steer.
	open func(context.Context, electron.File) (electron.Opened, error)

	mu sync.Mutex
	// copies has each such chat, with its last attempt or nil.
	copies map[chat.ID]*firstUse
	// unstored are those that a host which can't write has found.
	unstored []journal.Entry
}

// firstUse is one attempt to copy a history.
type firstUse struct {
	// shown ends once there is something to show, and ended with the attempt's failure, if any, as its cause.
	shown, ended context.Context
	end          context.CancelCauseFunc
}

// failure is nil while the attempt runs, and if it worked.
func (u *firstUse) failure() error {
	if u == nil || context.Cause(u.ended) == context.Canceled { //nolint:errorlint // the cause of a plain end
		return nil
	}
	return context.Cause(u.ended)
}

func (o *owedHistories) reset(entries, unstored []journal.Entry) {
	o.mu.Lock()
	defer o.mu.Unlock()
	before := o.copies
	o.copies, o.unstored = map[chat.ID]*firstUse{}, unstored
	for _, entry := range entries {
		if isOwed(entry.Record) {
			o.copies[entry.Record.ID] = before[entry.Record.ID]
		}
	}
}

func (o *owedHistories) forget(id chat.ID) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.copies, id)
}

// unstoredChats returns those that are listed, or else the closed ones.
func (o *owedHistories) unstoredChats(listed bool) (entries []journal.Entry) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, entry := range o.unstored {
		if entry.Record.Listed == listed {
			entries = append(entries, entry)
		}
	}
	return entries
}

// beginCopy begins to copy a chat's history if that is owed, and returns the attempt,
// or nil. One that has failed stands, unless the caller wants another.
func (h *Host) beginCopy(id chat.ID, again bool) *firstUse {
	h.owed.mu.Lock()
	u, owed := h.owed.copies[id]
	if !owed || u != nil && (!again || u.failure() == nil) {
		h.owed.mu.Unlock()
		return u
	}
	u = &firstUse{}
	var show context.CancelFunc
	u.ended, u.end = context.WithCancelCause(context.Background())
	u.shown, show = context.WithCancel(u.ended)
	h.owed.copies[id] = u
	h.owed.mu.Unlock()

	h.spawn(func() {
		defer show()
		err := h.copyShowingProgress(id, show)
		if err == nil {
			h.owed.forget(id)
		} else if err = chat.RefusalOf(err); h.lifetime.Err() == nil {
			_ = h.do(h.lifetime, id, func(c *conversation) error { // with no lane, nothing waits in it
				c.refuseErrands(err)
				c.record(dropProgress, timeline.Withdraw(chat.RefusalOf(err)))
				u.end(err) // in the lane, so that the next send makes a new attempt
				return nil
			})
		} else {
			err = closedRefusal()
		}
		u.end(err)
	})
	return u
}

// awaitHistory returns once a chat has its history, which it may have to copy first.
func (h *Host) awaitHistory(ctx context.Context, id chat.ID) error {
	_, _ = h.storage.journal() // its opening finds what is owed, and the caller meets its failure
	u := h.beginCopy(id, true)
	if u == nil {
		return nil
	}
	if err := h.await(ctx, u.ended.Done(), nil); err != nil {
		return err
	}
	return u.failure()
}

// holdForHistory reports whether the agent must wait, so that what it is sent lands behind the history.
func (c *conversation) holdForHistory() bool {
	if c.run != nil || !isOwed(c.entry.Record) {
		return false
	}
	if _, due := timeline.Next(c.open); due || len(c.errands) > 0 {
		c.host.beginCopy(c.id, true)
	}
	return true
}

func (h *Host) copyShowingProgress(id chat.ID, shown func()) error {
	var percent atomic.Int64
	copied := make(chan error, 1)
	go func() { copied <- try(func() error { return h.copyOlder(h.lifetime, id, &percent) }) }()
	for wait := quickCopy; ; wait = progressEvery {
		select {
		case err := <-copied:
			return err
		case <-time.After(wait):
			_ = h.write(h.lifetime, id, showProgress(int(percent.Load()))) // the copy meets the same failure
			shown()
		}
	}
}

func (h *Host) copyOlder(ctx context.Context, id chat.ID, percent *atomic.Int64) error {
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	release, err := h.arrivals.await(ctx, id)
	if err != nil {
		return err
	}
	defer release()
	here, err := j.Entry(ctx, id)
	if err != nil || !isOwed(here.Record) {
		return err
	}
	file, found := h.older.Find(here.Record.Origin.Key)
	if !found {
		return chat.Refuse(chat.ElectronFileGone, chat.Facts{})
	}
	opened, err := h.owed.open(ctx, file)
	if err != nil {
		return err
	}
	defer opened.Close()
	if placed := h.placed(ctx, here.Record, ""); placed.Worktree != nil { // which the list had no time for
		_ = h.edit(ctx, id, func(record *chat.Record) { // without it the folder is a plain one
			if record.Dir == placed.Dir && record.Worktree == nil {
				record.Worktree = placed.Worktree
			}
		})
	}
	var done int64
	_, err = h.copyIn(ctx, j, opened.Conversation, false, "", func(bytes int) {
		done += int64(bytes)
		percent.Store(min(99, 100*done/max(1, opened.Size)))
	})
	return err
}

// showProgress keeps an open note in a history that is owed. It is no news of the chat.
func showProgress(percent int) journal.Step {
	return func(tx *journal.Tx) error {
		entry := tx.Entry()
		note := chat.Item{Kind: chat.KindNote, State: chat.Running, Cause: chat.Refuse(chat.ElectronCopying, chat.Facts{Count: percent})}
		tx.Backdate(entry.Written)
		if position, shown := tx.Find(copyingKey); !shown && isOwed(entry.Record) {
			tx.Add(copyingKey, note)
		} else if old, _ := tx.Item(position); shown && old.Cause.Facts.Count != percent {
			note.Position = position
			tx.Revise(note)
		}
		return nil
	}
}

func dropProgress(tx *journal.Tx) error {
	if position, shown := tx.Find(copyingKey); shown {
		tx.Backdate(tx.Entry().Written)
		tx.Remove(position)
	}
	return nil
}

// owedHistory begins the copy that a watched chat needs, if any. While the chat
// is being opened, it waits for the history or else for its first progress.
func (w *Watch) owedHistory(ctx context.Context) (*firstUse, error) {
	opening := w.point == chat.Point{}
	u := w.host.beginCopy(w.id, opening)
	if u == nil || !opening {
		return u, nil
	}
	if err := w.host.await(ctx, u.shown.Done(), nil); err != nil {
		return nil, err
	}
	if _, err := w.host.storage.writable(); err != nil { // so nothing is going to come
		return nil, err
	}
	return u, nil
}

// stillOwed reports whether an update lacks the chat's history, or another is sure to follow it.
func (w *Watch) stillOwed(ctx context.Context, j *journal.Journal, update chat.Update) bool {
	entry, err := j.Entry(ctx, w.id)
	return err != nil || isOwed(entry.Record) || entry.Point != update.Point
}
