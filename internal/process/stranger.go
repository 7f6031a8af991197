package process

import (
	"runtime"
	"time"

	"orca/internal/process/internal/family"
)

// Stranger is a process that Orca didn't start, as it described itself in a file
// that may have outlived it.
type Stranger struct {
	PID int
	// Ticks is its start time in Linux's own count, or zero.
	Ticks uint64
	// Seen is a moment at which it ran.
	Seen time.Time
}

// Runs reports whether it may still run: some process has its id, and isn't known to be a later one.
func (s Stranger) Runs() bool {
	if s.PID <= 0 {
		return false
	}
	now, err := family.Identify(s.PID)
	switch {
	case err != nil:
		return true
	case now.Gone():
		return false
	case runtime.GOOS == "linux":
		return s.Ticks == 0 || s.Ticks == now.Started
	default: // where a start time is a date
		return !time.Unix(0, int64(now.Started)).After(s.Seen)
	}
}
