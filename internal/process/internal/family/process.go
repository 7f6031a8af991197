// Package family finds a process's descendants in the system's process table
// and ends them. The supervisor runs on it, so its imports are as limited as
// that package's.
package family

import (
	"errors"
	"os"
)

// Process is one process of this boot, whoever gets its id later.
type Process struct {
	PID     int
	Started uint64 // as the kernel recorded it, in its own unit
}

// entry is a row of the system's process table.
type entry struct {
	Process
	parent, session int
	exited          bool // a zombie
}

var errNoProcess = errors.New("no such process")

// Identify names a child that has not been waited for.
func Identify(pid int) (Process, error) {
	e, err := inspect(pid)
	if err != nil && !errors.Is(err, errNoProcess) { // not every system shows a zombie
		return Process{}, err
	}
	return Process{PID: pid, Started: e.Started}, nil
}

// Gone reports whether the process is proven to have exited.
func (p Process) Gone() bool {
	e, err := inspect(p.PID)
	if err != nil {
		return errors.Is(err, errNoProcess)
	}
	return e.exited || e.Started != p.Started
}

// signal checks the start time after it has taken hold of the process, so on
// Linux and Windows the pid can't be recycled in between.
func (p Process) signal(sig os.Signal) {
	held, err := os.FindProcess(p.PID)
	if err != nil {
		return
	}
	defer held.Release() //nolint:errcheck // nothing depends on it
	if e, err := inspect(p.PID); err == nil && e.Started == p.Started {
		_ = held.Signal(sig) // callers go by whether it exits
	}
}
