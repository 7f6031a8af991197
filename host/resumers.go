package host

import (
	"context"
	"sync"

	"orca/chat"
)

// resumers knows which session each chat's process has. Only an import can give
// two chats one session, and they must take turns with it. The zero one is ready.
type resumers struct {
	mu      sync.Mutex
	records map[chat.ID]chat.Record
}

// claim counts a chat's process in, unless another chat's has its session.
func (all *resumers) claim(record chat.Record) (rival chat.Record, taken bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, other := range all.records {
		// With Until a start only copies the session.
		if other.ID != record.ID && other.Session == record.Session && record.Session != "" &&
			other.Until == "" && record.Until == "" && (other.Origin != nil || record.Origin != nil) {
			return other, true
		}
	}
	all.put(record)
	return chat.Record{}, false
}

func (all *resumers) put(record chat.Record) {
	if all.records == nil {
		all.records = map[chat.ID]chat.Record{}
	}
	all.records[record.ID] = record
}

// follow keeps up with a chat's session, for as long as it has a process.
func (all *resumers) follow(id chat.ID, record chat.Record, r *run) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if _, claimed := all.records[id]; r == nil {
		delete(all.records, id)
	} else if claimed || r.inherited {
		record.ID = id
		all.put(record)
	}
}

// claimSession ends another chat's idle agent if that has the session, and refuses if it is at work.
func (h *Host) claimSession(ctx context.Context, record chat.Record) error {
	rival, taken := h.resumers.claim(record)
	if !taken {
		return nil
	}
	var gone <-chan struct{}
	err := h.do(ctx, rival.ID, func(c *conversation) error {
		if c.retire(); c.run != nil && c.run.ending != nil && !c.run.owed {
			gone = c.run.decided
		}
		return nil
	})
	if err == nil && gone != nil {
		err = h.await(ctx, gone, nil)
	}
	if err != nil {
		return err
	}
	if rival, taken = h.resumers.claim(record); taken {
		return chat.Refuse(chat.SessionShared, chat.Facts{Name: rival.Name})
	}
	return nil
}
