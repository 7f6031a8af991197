package status

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"orca/chat"
)

// Feed holds the latest summary of each chat. A watcher asks for what changed
// since the version that it holds, so a slow one costs nothing and misses only
// states that are over. The zero Feed is ready, and safe for concurrent use.
type Feed struct {
	mu      sync.Mutex
	version uint64
	chats   map[chat.ID]*entry
	trouble *chat.Refusal
	// checkouts come from beside the chats, and go into every summary.
	checkouts map[chat.ID]*chat.Checkout
	changed   chan struct{}
}

type entry struct {
	summary chat.Summary
	version uint64
	live    bool // from the chat itself, not from startup's reading
}

// Publish gives a chat's own summary. An unlisted one leaves the list.
func (f *Feed) Publish(summary chat.Summary) {
	f.mu.Lock()
	defer f.mu.Unlock()
	summary.Checkout = f.checkouts[summary.ID]
	if old := f.chats[summary.ID]; old != nil && old.live && reflect.DeepEqual(old.summary, summary) {
		return
	}
	f.advance()
	f.chats[summary.ID] = &entry{summary: summary, version: f.version, live: true}
}

// Restore gives the list as startup read it, in one update. It replaces what
// was restored before, and never what a chat has published.
func (f *Feed) Restore(list []chat.Summary) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.advance()
	gone := maps.Clone(f.chats)
	for _, summary := range list {
		delete(gone, summary.ID)
		summary.Checkout = f.checkouts[summary.ID]
		if old := f.chats[summary.ID]; old == nil || !old.live && !reflect.DeepEqual(old.summary, summary) {
			f.chats[summary.ID] = &entry{summary: summary, version: f.version}
		}
	}
	for id, old := range gone {
		if !old.live {
			f.chats[id] = &entry{version: f.version}
		}
	}
}

// SetCheckout gives a chat's checkout; nil takes it away.
func (f *Feed) SetCheckout(id chat.ID, checkout *chat.Checkout) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if reflect.DeepEqual(f.checkouts[id], checkout) {
		return
	}
	if f.checkouts == nil {
		f.checkouts = map[chat.ID]*chat.Checkout{}
	}
	if f.checkouts[id] = checkout; checkout == nil {
		delete(f.checkouts, id)
	}
	if e, found := f.chats[id]; found {
		f.advance()
		e.summary.Checkout, e.version = checkout, f.version
	}
}

// Get returns a chat's latest summary, or the zero one.
func (f *Feed) Get(id chat.ID) chat.Summary {
	f.mu.Lock()
	defer f.mu.Unlock()
	if e := f.chats[id]; e != nil {
		return e.summary
	}
	return chat.Summary{}
}

// SetTrouble says why the journal can't be used; nil says that it can.
func (f *Feed) SetTrouble(trouble *chat.Refusal) (changed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if changed = !reflect.DeepEqual(f.trouble, trouble); changed {
		f.trouble = trouble
		f.advance()
	}
	return changed
}

// Listed returns the listed chats, oldest first.
func (f *Feed) Listed() []chat.Summary {
	all, _, _ := f.Since(0)
	return all.Changed
}

// Since returns what changed after a version, oldest chat first, and the
// present version. If nothing has, it returns a channel that the next change closes.
func (f *Feed) Since(version uint64) (chat.Statuses, uint64, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if version == f.version {
		if f.changed == nil {
			f.changed = make(chan struct{})
		}
		return chat.Statuses{}, version, f.changed
	}
	update := chat.Statuses{Trouble: f.trouble}
	var changed []*chat.Summary // which are too large to sort by value
	for id, e := range f.chats {
		switch {
		case e.version <= version:
		case e.summary.Listed:
			changed = append(changed, &e.summary)
		case version > 0:
			update.Removed = append(update.Removed, id)
		}
	}
	slices.SortFunc(changed, func(a, b *chat.Summary) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})
	update.Changed = slices.Grow(update.Changed, len(changed))
	for _, summary := range changed {
		update.Changed = append(update.Changed, *summary)
	}
	return update, f.version, nil
}

// advance needs f.mu.
func (f *Feed) advance() {
	f.version++
	if f.chats == nil {
		f.chats = map[chat.ID]*entry{}
	}
	if f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}
