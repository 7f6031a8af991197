package family

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"time"
)

const (
	grace           = 5500 * time.Millisecond // from asking a process to killing it
	descendantGrace = 500 * time.Millisecond  // what its descendants get once it is gone
	killLimit       = 3 * time.Second         // from killing to giving up on proof
)

// Family is a process and its descendants. It remembers those that it has
// seen, since the ties between them break as they exit.
type Family struct {
	Root Process
	// Mark is an environment entry that only the family carries, if any.
	Mark string
	// Adopter, if any, is a process whose every child is of the family.
	Adopter Process

	members  map[int]Process
	unlisted error // why the table could not be read last time
}

// End asks the family to exit, waits up to 5.5 s for the root to have exited
// or until ctx ends, and kills. On Windows nothing hears the asking.
func (f *Family) End(ctx context.Context, exited func() bool) error {
	f.signal(syscall.SIGTERM)
	if await(ctx, grace, exited) {
		await(ctx, descendantGrace, func() bool { return len(f.living()) == 0 })
	}
	return f.Kill(exited)
}

// Kill kills until it finds nobody and done agrees, for 3 s at most. The
// error names the survivors.
func (f *Family) Kill(done func() bool) error {
	// Each round finds what was forked during the last.
	await(context.Background(), killLimit, func() bool { return f.signal(os.Kill) == 0 && done() })
	if survivors := f.living(); len(survivors) > 0 {
		return fmt.Errorf("processes %v survived being killed", survivors)
	}
	return f.unlisted
}

// living forgets the members that are gone and returns the others.
func (f *Family) living() (pids []int) {
	if f.members == nil {
		f.members = map[int]Process{f.Root.PID: f.Root}
	}
	for pid, member := range f.members {
		if member.Gone() {
			delete(f.members, pid)
		} else {
			pids = append(pids, pid)
		}
	}
	return pids
}

// signal signals the whole family and returns how many that is.
func (f *Family) signal(sig os.Signal) int {
	f.gather()
	for _, member := range f.members {
		member.signal(sig)
	}
	return len(f.members)
}

// gather adds each process that a member is the parent or session leader of,
// each that carries the mark, and each child of the adopter.
func (f *Family) gather() {
	var younger []entry
	younger, f.unlisted = startedSince(f.Root.Started)
	// After the listing, so that a pid which is still the same process's was so all through it.
	queue := f.living()
	adopting := f.Adopter.PID > 0 && !f.Adopter.Gone()
	join := func(e entry) {
		if _, known := f.members[e.PID]; !known {
			f.members[e.PID] = e.Process
			queue = append(queue, e.PID)
		}
	}
	under := map[int][]entry{}
	for _, e := range younger {
		under[e.parent] = append(under[e.parent], e)
		under[e.session] = append(under[e.session], e)
		if adopting && e.parent == f.Adopter.PID || f.Mark != "" && carries(e.PID, f.Mark) {
			join(e)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range under[queue[0]] {
			if e.Started >= f.members[queue[0]].Started { // Windows keeps a dead parent's id
				join(e)
			}
		}
	}
}

// startedSince lists the running processes that are young enough to descend
// from one that started then.
func startedSince(started uint64) (younger []entry, err error) {
	all, err := pids()
	if err != nil {
		return nil, fmt.Errorf("list processes: %w", err)
	}
	for _, pid := range all {
		e, err := inspect(int(pid))
		if err == nil && !e.exited && e.Started >= started && e.PID != os.Getpid() {
			younger = append(younger, e)
		}
	}
	return younger, nil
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
