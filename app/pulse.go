package app

import (
	"context"
	"time"
)

// A tick comes within quickTick of any change. With none, only the settings
// file and the ages in the sidebar need one, and slowTick will do for them.
const quickTick, slowTick = 500 * time.Millisecond, 2 * time.Second

// pulse paces the ticks, so that a window at rest seldom wakes for one.
type pulse struct{ stirred chan struct{} }

func newPulse() pulse { return pulse{make(chan struct{}, 1)} }

// stir says that something has changed. Any goroutine may call it.
func (p pulse) stir() {
	select {
	case p.stirred <- struct{}{}:
	default:
	}
}

// await returns when the tick after one that began at last is due, and reports false if ctx ended first.
func (p pulse) await(ctx context.Context, last time.Time) bool {
	select {
	case <-p.stirred:
		pause(ctx, quickTick-time.Since(last))
	case <-time.After(slowTick):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
