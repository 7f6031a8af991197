package host

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"orca/chat"
)

// try turns a panic into a refusal, and logs where it was.
func try(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "cause", cause, "stack", string(debug.Stack()))
			err = chat.Refuse(chat.InternalFault, chat.Facts{Detail: fmt.Sprint(cause)})
		}
	}()
	return call()
}

// guard has a job's panic fail this chat and no other. It returns the fault.
func (c *conversation) guard(job func()) error {
	fault := try(func() error {
		job()
		return nil
	})
	if fault != nil {
		c.fault(fault)
	}
	return fault
}

// fault stops the agent after a failure that was Orca's own, since the history
// can no longer be trusted to be whole.
func (c *conversation) fault(err error) {
	slog.Error("chat failed", "chat", c.id, "error", err)
	if c.run != nil {
		c.run.feed.Shut()
		c.endRun(c.run, chat.Failed, chat.RefusalOf(err))
	}
}
