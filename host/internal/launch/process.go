package launch

import (
	"context"
	"encoding/json"
	"io"

	"orca/internal/process"
)

// Remains is a process that is to be ended. Both methods report whether it is
// proven gone.
type Remains interface {
	End(ctx context.Context) bool
	Gone(ctx context.Context) bool
}

// Process is an agent's process that this Orca started.
type Process interface {
	Remains
	Stdin() io.Writer
	Stdout() io.Reader
	// Lease is the process's identity, in the form that [Launcher.Leased] takes.
	Lease() []byte
	// Farewell is its exit status and the end of what it wrote to stderr.
	Farewell() string
}

type child struct{ *process.Child }

func (c child) Lease() []byte {
	lease, _ := json.Marshal(c.Identity()) // plain data
	return lease
}

func (c child) Gone(context.Context) bool {
	select {
	case <-c.Exited():
		return true
	default:
		return false
	}
}

// Leased returns the process that a lease names.
func (*Launcher) Leased(lease []byte) Remains {
	var identity process.Identity
	if json.Unmarshal(lease, &identity) != nil {
		return nameless{}
	}
	return identity
}

// nameless stands for an unreadable lease. No process can be looked for under
// it, now or later, so waiting would lock the chat for good.
type nameless struct{}

func (nameless) End(context.Context) bool  { return true }
func (nameless) Gone(context.Context) bool { return true }
