package host

import (
	"context"
	"sync"

	"orca/chat"
	"orca/internal/agent"
)

// occupancy knows which working trees have a turn in them, from its first
// checkpoint to its last, and keeps turns and restores apart. The zero one is ready.
type occupancy struct {
	mu        sync.Mutex
	visits    map[*visit]bool
	restoring map[string]chan struct{} // by root; closed when the restore ends
}

// visit is one turn's stay in a working tree.
type visit struct {
	chat chat.ID
	root string
	// occupancy.mu guards the rest.
	company
	// writing has the keys of its calls and tasks that run and may write.
	writing map[string]bool
}

// company is what other chats did in a tree during a visit.
type company struct {
	shared    bool // one had a turn there
	disturbed bool // and ran something that may write
}

// enter waits until no restore runs in a tree. It returns nil if ctx ends first.
// A turn that is under way may have begun anything.
func (o *occupancy) enter(ctx context.Context, id chat.ID, root string, underWay bool) *visit {
	o.mu.Lock()
	defer o.mu.Unlock()
	for ended := o.restoring[root]; ended != nil; ended = o.restoring[root] {
		o.mu.Unlock()
		select {
		case <-ended:
		case <-ctx.Done():
		}
		if o.mu.Lock(); ctx.Err() != nil {
			return nil
		}
	}
	v := &visit{chat: id, root: root, writing: map[string]bool{}}
	if underWay {
		v.writing[""] = true
	}
	for other := range o.visits {
		if other.root == root {
			other.shared, v.shared = true, true
			other.disturbed, v.disturbed = other.disturbed || underWay, v.disturbed || len(other.writing) > 0
		}
	}
	if o.visits == nil {
		o.visits = map[*visit]bool{}
	}
	o.visits[v] = true
	return v
}

// saw takes an event of a chat's agent.
func (o *occupancy) saw(id chat.ID, event agent.Event) {
	var key string
	var writes, runs bool
	switch event := event.(type) {
	case agent.ToolCall:
		key, writes, runs = event.Key, mayWrite(event.Tool.Action), event.State == chat.Running
	case agent.Task:
		key, writes, runs = event.Key, true, event.State == chat.Running
	default:
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for v := range o.visits {
		if v.chat != id {
			continue
		}
		if delete(v.writing, key); writes && runs {
			v.writing[key] = true
		}
		for other := range o.visits {
			other.disturbed = other.disturbed || writes && other != v && other.root == v.root
		}
	}
}

// leave ends a visit, if there is one, and returns what company it had.
func (o *occupancy) leave(v *visit) company {
	if v == nil {
		return company{}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.visits, v)
	return v.company
}

// reserve takes a tree for a restore. It returns nil if the tree is in use.
func (o *occupancy) reserve(root string) (release func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for v := range o.visits {
		if v.root == root {
			return nil
		}
	}
	if o.restoring[root] != nil {
		return nil
	}
	if o.restoring == nil {
		o.restoring = map[string]chan struct{}{}
	}
	ended := make(chan struct{})
	o.restoring[root] = ended
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.restoring, root)
		close(ended)
	}
}
