// Package awake keeps the machine from idle sleep.
package awake

import (
	"context"
	"log/slog"
	"sync"
)

// Keeper keeps the machine awake while it is on. The system drops its hold
// when this process dies. The zero Keeper is off and ready to use.
type Keeper struct {
	mu      sync.Mutex
	stop    context.CancelFunc // nil while off
	closed  bool
	holding sync.WaitGroup
	warn    sync.Once
}

// Set turns the Keeper on or off without waiting for the system. The first
// failure is logged, and each turning on tries again.
func (k *Keeper) Set(on bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case on && k.stop == nil && !k.closed:
		var ctx context.Context
		ctx, k.stop = context.WithCancel(context.Background())
		k.holding.Go(func() {
			if err := hold(ctx); err != nil && ctx.Err() == nil {
				k.warn.Do(func() { slog.Warn("keep the machine awake", "error", err) })
			}
		})
	case !on && k.stop != nil:
		k.stop()
		k.stop = nil
	}
}

// Close turns the Keeper off for good, and returns once it has let go.
func (k *Keeper) Close() {
	k.mu.Lock()
	k.closed = true
	k.mu.Unlock()
	k.Set(false)
	k.holding.Wait()
}
