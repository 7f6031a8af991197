package xvfb

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb/xproto"

	"orca/internal/process"
)

// glance is how often a program is checked for having come to rest.
const glance = 10 * time.Millisecond

// Program is a program on a screen.
type Program struct {
	screen  *Screen
	child   *process.Child
	started time.Time
	window  xproto.Window
	changed chan struct{} // holds a token when something has been drawn

	mu     sync.Mutex
	size   image.Point // of the window, once it has the focus
	drawn  time.Time   // the last time that anything was
	frames []time.Duration
}

// Start runs a program, with DISPLAY added to its environment.
func (s *Screen) Start(command process.Command) (*Program, error) {
	command.Env = append(slices.Clone(command.Env), "DISPLAY="+s.name)
	child, err := process.Start(command)
	if err != nil {
		return nil, err
	}
	p := &Program{screen: s, child: child, started: time.Now(), changed: make(chan struct{}, 1)}
	s.running.Store(p)
	go func() { _, _ = io.Copy(io.Discard, child.Stdout()) }()
	return p, nil
}

// End returns once the program and all that it started have gone, and their windows too.
func (p *Program) End(ctx context.Context) {
	p.child.End(context.WithoutCancel(ctx))
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(glance) {
		if _, err := p.screen.topWindow(); err != nil {
			return
		}
	}
}

// drew notes damage. Software OpenGL ends a frame by copying the whole window,
// top down, while the UI thread waits for the server.
func (p *Program) drew(area image.Rectangle) {
	p.mu.Lock()
	p.drawn = time.Now()
	if area.Min.X == 0 && area.Max == p.size {
		p.frames = append(p.frames, p.UITime())
	}
	p.mu.Unlock()
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// Frames returns, for each frame so far, what [Program.UITime] was at its end.
func (p *Program) Frames() []time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.frames
}

func (p *Program) lastDrawn() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.drawn
}

// await looks at a condition after each drawing.
func (p *Program) await(ctx context.Context, holds func() (bool, error)) error {
	for limit := time.After(patience); ; {
		select {
		case <-p.changed:
			if held, err := holds(); held || err != nil {
				return err
			}
		case <-p.child.Exited():
			return fmt.Errorf("the program ended: %s", p.child.Farewell())
		case <-limit:
			return errors.New("the screen never showed what was awaited")
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Moment is a point in a launch.
type Moment struct {
	After  time.Duration
	Memory int64
}

// AwaitText returns the moment at which the screen first showed text. Memory is that of all descendants.
func (p *Program) AwaitText(ctx context.Context) (first Moment, err error) {
	err = p.await(ctx, func() (bool, error) {
		seen, err := p.screen.Look(Bounds)
		first.After = p.lastDrawn().Sub(p.started)
		return err == nil && hasText(seen), err
	})
	first.Memory = p.Memory(math.MaxInt)
	return first, err
}

// AwaitFinal returns the moment since which an area has shown the same text,
// once the program is at rest. Memory is that of the program and its children.
func (p *Program) AwaitFinal(ctx context.Context, area image.Rectangle, still time.Duration) (last Moment, err error) {
	shown := image.NewRGBA(area)
	note := func() (bool, error) {
		seen, err := p.screen.Look(area)
		if err != nil || bytes.Equal(seen.Pix, shown.Pix) {
			return false, err
		}
		if shown = seen; !hasText(seen) {
			return false, nil
		}
		last = Moment{p.lastDrawn().Sub(p.started), p.Memory(1)}
		return true, nil
	}
	if err := p.await(ctx, note); err != nil {
		return last, err
	}
	restless, rested := context.WithCancelCause(ctx)
	defer rested(nil)
	go func() { rested(cmp.Or(p.Rest(restless, still), errRested)) }()
	for err == nil {
		err = p.await(restless, note)
	}
	if errors.Is(err, errRested) {
		err = nil
	}
	return last, err
}

var errRested = errors.New("the program is at rest")

// Cost returns all the UI thread's time from an action to the end of the first frame that changes an area.
func (p *Program) Cost(ctx context.Context, area image.Rectangle, act func()) (time.Duration, error) {
	before, err := p.screen.Look(area)
	if err != nil {
		return 0, err
	}
	frames, began := p.Frames(), p.UITime()
	first := len(frames)
	act()
	err = p.await(ctx, func() (bool, error) {
		if frames = p.Frames(); len(frames) == first {
			return false, nil
		}
		seen, err := p.screen.Look(area)
		return err == nil && !bytes.Equal(seen.Pix, before.Pix), err
	})
	if err != nil {
		return 0, err
	}
	return frames[len(frames)-1] - began, nil
}

// Rest waits until the program has drawn nothing for so long, and is not at work on a frame.
func (p *Program) Rest(ctx context.Context, still time.Duration) error {
	began := time.Now()
	for calm := 0; calm < 3 || time.Since(began) < still || time.Since(p.lastDrawn()) < still; calm++ {
		if time.Sleep(glance); p.busy() {
			calm = -1
		}
		if time.Since(began) > patience {
			return errors.New("the program never came to rest")
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
