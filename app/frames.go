package app

import (
	"context"
	"sync"
	"time"
)

const frameTime = time.Second / 60

// frames carries work to the UI thread. All that is posted before the thread
// gets to it goes as one batch, so Fyne's unbounded queue holds one at most.
type frames struct {
	do func(func()) // Fyne's way to that thread

	mu      sync.Mutex
	waiting []func()
	closed  bool
	// draining is held during a batch. Once Fyne has stopped, it runs one on
	// whichever goroutine posts it.
	draining sync.Mutex
}

func newFrames(do func(func())) *frames { return &frames{do: do} }

func (f *frames) post(work func()) {
	f.mu.Lock()
	first := len(f.waiting) == 0 && !f.closed
	if !f.closed {
		f.waiting = append(f.waiting, work)
	}
	f.mu.Unlock()
	if first {
		f.do(f.drain)
	}
}

// await posts work, and returns once it is done and a frame has passed since
// the call. A feed that awaits each update is drawn once a frame at most,
// while its source gathers what comes meanwhile.
func (f *frames) await(ctx context.Context, work func()) {
	frame, done := time.After(frameTime), make(chan struct{})
	f.post(func() {
		defer close(done)
		if ctx.Err() == nil {
			work()
		}
	})
	select {
	case <-done:
		<-frame
	case <-ctx.Done():
	}
}

func (f *frames) drain() {
	f.draining.Lock()
	defer f.draining.Unlock()
	f.mu.Lock()
	batch := f.waiting
	f.waiting = nil
	f.mu.Unlock()
	for _, work := range batch {
		work()
	}
}

// close drops what waits and all that is posted later.
func (f *frames) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed, f.waiting = true, nil
}

// stop is close, and returns when no batch is running.
func (f *frames) stop() {
	f.draining.Lock()
	defer f.draining.Unlock()
	f.close()
}
