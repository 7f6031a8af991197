package process

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"
)

const (
	grace           = 5500 * time.Millisecond // from asking a process to killing it
	descendantGrace = 500 * time.Millisecond  // what its descendants get once it is gone
	killLimit       = 3 * time.Second         // from killing to giving up on proof
)

// Identity names one process for ever: neither a recycled id, a change of the
// clock nor a reboot makes it name another. The zero Identity is gone.
type Identity struct {
	PID int `json:"pid"`
	// Started is the start time that the kernel recorded, in its own unit.
	Started uint64 `json:"started"`
	// Boot names the boot, on systems where Started counts from it.
	Boot string `json:"boot,omitempty"`
	// Mark is the environment entry that the process's descendants inherit.
	Mark string `json:"mark,omitempty"`
}

// entry is a row of the system's process table.
type entry struct {
	pid, parent, session int
	started              uint64
	exited               bool // a zombie
}

var errNoProcess = errors.New("no such process")

func identify(pid int, mark string) (Identity, error) {
	boot, err := bootID()
	if err != nil {
		return Identity{}, err
	}
	e, err := inspect(pid)
	if err != nil && !errors.Is(err, errNoProcess) { // not every system shows a zombie
		return Identity{}, err
	}
	return Identity{PID: pid, Started: e.started, Boot: boot, Mark: mark}, nil
}

// Gone reports whether the process is proven to have exited. A check that
// fails is not proof. It asks only the kernel, so it never waits.
func (p Identity) Gone(context.Context) bool {
	return p.bygone() || gone(p.PID, p.Started)
}

// bygone reports whether nothing of p can be running, descendants included.
func (p Identity) bygone() bool {
	boot, err := bootID()
	return p.PID <= 0 || err == nil && boot != p.Boot
}

func gone(pid int, started uint64) bool {
	e, err := inspect(pid)
	if err != nil {
		return errors.Is(err, errNoProcess)
	}
	return e.exited || e.started != started
}

// End asks the process and its descendants to exit, waits up to 5.5 s or
// until ctx ends, and kills them. It reports whether the process is proven
// gone. A descendant that survives is logged and doesn't change the answer.
func (p Identity) End(ctx context.Context) (gone bool) {
	if p.bygone() {
		return true
	}
	return p.end(ctx, func() bool { return p.Gone(ctx) })
}

func (p Identity) end(ctx context.Context, exited func() bool) bool {
	family := newFamily(p)
	family.signal(askSignal)
	if await(ctx, grace, exited) {
		await(ctx, descendantGrace, family.gone)
	}
	// Each round finds what was forked during the last.
	await(context.WithoutCancel(ctx), killLimit, func() bool {
		return family.signal(os.Kill) == 0 && exited()
	})
	if survivors := family.living(); len(survivors) > 0 {
		slog.Warn("processes survived being killed", "of", p.PID, "pids", survivors)
	}
	return exited()
}

// await polls, because a process that isn't our child can't be waited for.
func await(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for pause := time.Millisecond; !done(); pause = min(2*pause, 25*time.Millisecond) {
		select {
		case <-ctx.Done():
			return done()
		case <-time.After(pause):
		}
	}
	return true
}
