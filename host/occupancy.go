package host

import (
	"context"
	"sync"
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
	root   string
	shared bool // with another at some time; guarded by occupancy.mu
}

// enter waits until no restore runs in a tree. It returns nil if ctx ends first.
func (o *occupancy) enter(ctx context.Context, root string) *visit {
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
	v := &visit{root: root}
	for other := range o.visits {
		if other.root == root {
			other.shared, v.shared = true, true
		}
	}
	if o.visits == nil {
		o.visits = map[*visit]bool{}
	}
	o.visits[v] = true
	return v
}

// leave ends a visit, if there is one, and reports whether it had company.
func (o *occupancy) leave(v *visit) (shared bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.visits, v)
	return v != nil && v.shared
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
