package process

import (
	"context"
	"log/slog"

	"orca/internal/process/internal/family"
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

func identify(pid int, mark string) (Identity, error) {
	p, err := family.Identify(pid)
	if err != nil {
		return Identity{}, err
	}
	return identityOf(p, mark)
}

func identityOf(p family.Process, mark string) (Identity, error) {
	boot, err := family.Boot()
	return Identity{PID: p.PID, Started: p.Started, Boot: boot, Mark: mark}, err
}

func (p Identity) process() family.Process { return family.Process{PID: p.PID, Started: p.Started} }

// Gone reports whether the process is proven to have exited. A check that
// fails is not proof. It asks only the kernel, so it never waits.
func (p Identity) Gone(context.Context) bool {
	return p.bygone() || p.process().Gone()
}

// bygone reports whether nothing of p can be running, descendants included.
func (p Identity) bygone() bool {
	boot, err := family.Boot()
	return p.PID <= 0 || err == nil && boot != p.Boot
}

// End asks the process and its descendants to exit, waits up to 5.5 s or
// until ctx ends, and kills them. It reports whether the process is proven
// gone. A descendant that survives is logged and doesn't change the answer.
func (p Identity) End(ctx context.Context) (gone bool) {
	if p.bygone() {
		return true
	}
	p.end(ctx, family.Process{}, p.process().Gone)
	return p.Gone(ctx)
}

func (p Identity) end(ctx context.Context, adopter family.Process, exited func() bool) {
	all := family.Family{Root: p.process(), Mark: p.Mark, Adopter: adopter}
	if err := all.End(ctx, exited); err != nil {
		slog.Warn("end process", "pid", p.PID, "error", err)
	}
}
