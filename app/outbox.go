package app

import (
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"orca/chat"
)

const outboxFile = "outbox.json"

// unconfirmed is the content of outbox.json.
type unconfirmed struct {
	Drafts map[chat.ID]heldDraft `json:"drafts,omitempty"`
	Sends  []heldSend            `json:"sends,omitempty"` // the oldest first
}

type heldDraft struct {
	chat.Content
	// Blind says that it is to follow the host's draft, which was never read.
	Blind bool `json:"blind,omitempty"`
}

type heldSend struct {
	Chat     chat.ID `json:"chat"`
	ClientID string  `json:"clientId"`
	chat.Content
	// Undrafted says that its text has been taken out of the held draft.
	Undrafted bool `json:"undrafted,omitempty"`
}

// outbox keeps on this machine the words that a host in another process is not
// yet known to have. Any goroutine may use it, and only write touches the disk.
type outbox struct {
	path    string
	writing sync.Mutex

	mu    sync.Mutex
	held  unconfirmed
	stale bool // the file differs
}

func readOutbox(folder string) *outbox {
	o := &outbox{path: filepath.Join(folder, outboxFile)}
	if err := readJSON(o.path, &o.held); err != nil {
		slog.Warn("read "+outboxFile, "error", errors.Join(err, setAside(o.path)))
	}
	if o.held.Drafts == nil {
		o.held.Drafts = map[chat.ID]heldDraft{}
	}
	return o
}

func (o *outbox) edit(change func(*unconfirmed) (changed bool)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stale = change(&o.held) || o.stale
}

func (o *outbox) copy() unconfirmed {
	o.mu.Lock()
	defer o.mu.Unlock()
	return unconfirmed{maps.Clone(o.held.Drafts), slices.Clone(o.held.Sends)}
}

func (o *outbox) holdsDraft(id chat.ID) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	_, held := o.held.Drafts[id]
	return held
}

// superseded reports whether a later draft of that chat is held.
func (o *outbox) superseded(id chat.ID, content chat.Content) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	latest, held := o.held.Drafts[id]
	return held && !latest.Same(content)
}

func (o *outbox) holdDraft(id chat.ID, draft heldDraft) {
	o.edit(func(held *unconfirmed) bool {
		if held.Drafts[id] = draft; draft.Blind && draft.Empty() {
			delete(held.Drafts, id)
		}
		return true
	})
}

// releaseDraft forgets a draft that the host has. One stays beside a send in
// doubt, for the next run to take that message out of.
func (o *outbox) releaseDraft(id chat.ID, content chat.Content) {
	o.edit(func(held *unconfirmed) bool {
		draft, known := held.Drafts[id]
		if !known || !draft.Same(content) || slices.ContainsFunc(held.Sends, func(s heldSend) bool { return s.Chat == id }) {
			return false
		}
		delete(held.Drafts, id)
		return true
	})
}

// holdSend also holds the chat's draft as it was then, unless a later one is held.
func (o *outbox) holdSend(send heldSend, draft heldDraft) {
	o.edit(func(held *unconfirmed) bool {
		if _, known := held.Drafts[send.Chat]; !known {
			held.Drafts[send.Chat] = draft
		}
		held.Sends = append(held.Sends, send)
		return true
	})
}

func (o *outbox) releaseSend(send heldSend) {
	o.edit(func(held *unconfirmed) bool {
		before := len(held.Sends)
		held.Sends = slices.DeleteFunc(held.Sends, func(s heldSend) bool { return s.Chat == send.Chat && s.ClientID == send.ClientID })
		return len(held.Sends) < before
	})
}

// undraft takes each held send out of its chat's draft, once for all runs.
func (o *outbox) undraft() {
	o.edit(func(held *unconfirmed) bool {
		for i, send := range held.Sends {
			draft, known := held.Drafts[send.Chat]
			if rest, found := draft.Without(send.Content); known && found && !send.Undrafted {
				held.Drafts[send.Chat] = heldDraft{rest, draft.Blind}
			}
			held.Sends[i].Undrafted = true
		}
		return len(held.Sends) > 0
	})
}

// write brings the file up to date. An empty outbox has none.
func (o *outbox) write() (err error) {
	o.writing.Lock()
	defer o.writing.Unlock()
	o.mu.Lock()
	stale := o.stale
	o.stale = false
	o.mu.Unlock()
	switch held := o.copy(); {
	case !stale:
	case len(held.Drafts)+len(held.Sends) > 0:
		err = writeJSON(o.path, held)
	default:
		if err = os.Remove(o.path); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	o.edit(func(*unconfirmed) bool { return err != nil })
	return err
}
