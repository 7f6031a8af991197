package process

import (
	"log/slog"
	"os"

	gopsutil "github.com/shirou/gopsutil/v3/process"
)

// family is a process and its descendants. It remembers those that it has
// seen, since the ties between them break as they exit.
type family struct {
	root    Identity
	members map[int]uint64 // start times by pid
}

func newFamily(root Identity) *family {
	return &family{root: root, members: map[int]uint64{root.PID: root.Started}}
}

// living forgets the members that are gone and returns the others.
func (f *family) living() (pids []int) {
	for pid, started := range f.members {
		if gone(pid, started) {
			delete(f.members, pid)
		} else {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (f *family) gone() bool { return len(f.living()) == 0 }

// signal signals the whole family and returns how many that is.
func (f *family) signal(sig os.Signal) int {
	f.gather()
	for pid, started := range f.members {
		signal(pid, started, sig)
	}
	return len(f.members)
}

// gather adds each process that a member is the parent or session leader of,
// and each that carries the root's mark.
func (f *family) gather() {
	younger := startedSince(f.root.Started)
	// After the listing, so that a pid which is still a member's was so all through it.
	queue := f.living()
	join := func(e entry) {
		if _, known := f.members[e.pid]; !known {
			f.members[e.pid] = e.started
			queue = append(queue, e.pid)
		}
	}
	under := map[int][]entry{}
	for _, e := range younger {
		under[e.parent] = append(under[e.parent], e)
		under[e.session] = append(under[e.session], e)
		if f.root.Mark != "" && carries(e.pid, f.root.Mark) {
			join(e)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range under[queue[0]] {
			if e.started >= f.members[queue[0]] { // Windows keeps a dead parent's id
				join(e)
			}
		}
	}
}

// startedSince lists the running processes that are young enough to descend
// from one that started then.
func startedSince(started uint64) (younger []entry) {
	pids, err := gopsutil.Pids()
	if err != nil {
		slog.Warn("list processes", "error", err)
	}
	for _, pid := range pids {
		e, err := inspect(int(pid))
		if err == nil && !e.exited && e.started >= started && e.pid != os.Getpid() {
			younger = append(younger, e)
		}
	}
	return younger
}

// signal checks the start time after it has taken hold of the process, so on
// Linux and Windows the pid can't be recycled in between.
func signal(pid int, started uint64, sig os.Signal) {
	p, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	defer p.Release() //nolint:errcheck // nothing depends on it
	if e, err := inspect(pid); err == nil && e.started == started {
		_ = p.Signal(sig) // callers go by whether it exits
	}
}
