package host

import (
	"context"

	"orca/chat"
)

// errand is a command that waits for its chat's agent to be ready.
type errand struct {
	command func(*conversation, *run) error
	answer  chan error // has room for the one answer
}

// withAgent is reach for a command that needs the agent running. It starts one.
func (h *Host) withAgent(ctx context.Context, id chat.ID, operation chat.Operation, command func(*conversation, *run) error) error {
	answer := make(chan error, 1)
	err := h.reach(ctx, id, operation, func(c *conversation) error {
		if !c.entry.Record.Listed {
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		}
		c.errands = append(c.errands, errand{command, answer})
		return nil
	})
	if err != nil {
		return err
	}
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-h.lifetime.Done():
		return closedRefusal()
	}
}

func (c *conversation) runErrands(r *run) {
	for len(c.errands) > 0 {
		next := c.errands[0]
		c.errands = c.errands[1:]
		next.answer <- try(func() error { return next.command(c, r) })
	}
}

func (c *conversation) refuseErrands(refusal error) {
	for _, waiting := range c.errands {
		waiting.answer <- refusal
	}
	c.errands = nil
}
