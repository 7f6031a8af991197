package host

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"orca/chat"
	"orca/journal"
)

// StatusWatch follows the list of chats. It needs no closing.
type StatusWatch struct {
	host    *Host
	version uint64
}

// WatchStatuses starts to follow the list.
func (h *Host) WatchStatuses() *StatusWatch { return &StatusWatch{host: h} }

// WatchStatusesSince goes on from where another watch of this host had got.
func (h *Host) WatchStatusesSince(version uint64) *StatusWatch {
	return &StatusWatch{host: h, version: version}
}

// Version returns how far the watch has got.
func (w *StatusWatch) Version() uint64 { return w.version }

// Next waits for the list to change, and returns all that has since the last
// call. The first update holds every listed chat. One goroutine may call it.
func (w *StatusWatch) Next(ctx context.Context) (chat.Statuses, error) {
	for {
		update, version, changed := w.host.statuses.Since(w.version)
		if changed == nil {
			w.version = version
			return update, nil
		}
		if err := w.host.await(ctx, changed, nil); err != nil {
			return chat.Statuses{}, err
		}
	}
}

// latest is the page of a reader that has had to start afresh.
var latest = chat.Range{At: chat.End, Before: 50}

// Watch follows one history. It reads the journal when asked, so it holds up
// nobody, and it needs no closing.
type Watch struct {
	host  *Host
	id    chat.ID
	point chat.Point
	asked chan struct{}

	mu     sync.Mutex
	wanted []chat.Range
}

// Watch starts to follow a history from a snapshot with that page.
func (h *Host) Watch(id chat.ID, first chat.Range) *Watch {
	return &Watch{host: h, id: id, asked: make(chan struct{}, 1), wanted: []chat.Range{first}}
}

// WatchSince follows a history for a reader that holds it up to a point, even
// one that it had from an earlier host.
func (h *Host) WatchSince(id chat.ID, point chat.Point) *Watch {
	if point != (chat.Point{}) { // the chat was opened before, perhaps on another host
		h.checkouts.Introduce(id)
	}
	return &Watch{host: h, id: id, point: point, asked: make(chan struct{}, 1)}
}

// Load has a coming update carry a page. It never blocks, and any goroutine may call it.
func (w *Watch) Load(page chat.Range) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.wanted, page) {
		w.wanted = append(w.wanted, page)
	}
	select {
	case w.asked <- struct{}{}:
	default:
	}
}

// Next waits for news, and returns all that has been committed since the last
// call. One goroutine may call it, and may call it again after an error.
func (w *Watch) Next(ctx context.Context) (chat.Update, error) {
	defer w.host.follow(ctx, w.id, w.point == chat.Point{})()
	for {
		j, unopened := w.host.storage.journal()
		copying, err := w.owedHistory(ctx)
		if err = cmp.Or(err, unopened); err != nil {
			return chat.Update{}, err
		}
		failure := copying.failure() // before the read, so that its last news comes first
		changed, page := j.Changed(w.id), w.firstWanted()
		update, err := w.read(ctx, j, page)
		if err != nil {
			return chat.Update{}, err
		}
		if update.Point != w.point || update.Page != nil {
			update.Owed = copying != nil && w.stillOwed(ctx, j, update)
			w.delivered(update, page)
			return update, nil
		}
		if failure != nil {
			return chat.Update{}, failure
		}
		if err := w.await(ctx, changed, copying); err != nil {
			return chat.Update{}, err
		}
	}
}

// await is [Host.await] that also ends with a copy of the history.
func (w *Watch) await(ctx context.Context, changed <-chan struct{}, copying *firstUse) error {
	if copying == nil {
		return w.host.await(ctx, changed, w.asked)
	}
	until, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(copying.ended, cancel)()
	if err := w.host.await(until, changed, w.asked); until.Err() == nil {
		return err
	}
	return ctx.Err()
}

func (w *Watch) read(ctx context.Context, j *journal.Journal, page *chat.Range) (chat.Update, error) {
	if j.Frozen() == nil || page == nil {
		return j.Read(ctx, w.id, w.point, page, latest)
	}
	update, err := j.Read(ctx, w.id, chat.Point{}, page, latest)
	if err != nil {
		return update, err
	}
	entry, err := j.Entry(ctx, w.id)
	w.host.asSettled(ctx, entry, &update)
	update.Fresh = update.Point != w.point
	return update, err
}

func (w *Watch) firstWanted() *chat.Range {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.wanted) == 0 {
		return nil
	}
	return new(w.wanted[0])
}

func (w *Watch) delivered(update chat.Update, page *chat.Range) {
	if w.point == (chat.Point{}) { // the chat is being opened
		w.host.checkouts.Touch(w.id)
	}
	w.point = update.Point
	if page != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.wanted = w.wanted[1:]
	}
}

// Whole returns an item of which a page holds only a preview.
func (h *Host) Whole(ctx context.Context, id chat.ID, position chat.Position) (chat.Item, error) {
	j, err := h.storage.journal()
	if err != nil {
		return chat.Item{}, err
	}
	return j.Whole(ctx, id, position)
}

func (h *Host) await(ctx context.Context, changed, asked <-chan struct{}) error {
	select {
	case <-changed:
	case <-asked:
	case <-ctx.Done():
		return ctx.Err()
	case <-h.lifetime.Done():
		return closedRefusal()
	}
	return nil
}
