package host

import (
	"context"
	"log/slog"
	"time"

	"orca/chat"
	"orca/host/internal/launch"
	"orca/host/internal/timeline"
	"orca/internal/agent"
)

const (
	endLimit = 15 * time.Second
	// exitPoll is how often a process whose stop is owed is looked for.
	exitPoll = 500 * time.Millisecond
)

// prove ends a process, beside the lane, and returns true once it is proven
// gone. Silence is no proof: until there is one the stop is owed and no other
// process starts. It returns false only when the host closes first.
func (c *conversation) prove(r *run, process launch.Remains) bool {
	return provesGone(process.End) || c.awaitProof(r, process)
}

func (c *conversation) awaitProof(r *run, process launch.Remains) bool {
	c.post(func() { c.owe(r) })
	for gone := false; !gone; {
		select {
		case <-time.After(exitPoll):
			gone = provesGone(process.Gone)
		case <-r.retries:
			if gone = provesGone(process.End); !gone {
				c.post(r.decide)
			}
		case <-c.host.lifetime.Done():
			return false
		}
	}
	return true
}

// provesGone runs a check. One that doesn't answer in time proves nothing.
func provesGone(check func(context.Context) bool) (gone bool) {
	ctx, cancel := context.WithTimeout(context.Background(), endLimit)
	defer cancel()
	answer := make(chan bool, 1)
	go func() {
		_ = try(func() error {
			answer <- check(ctx)
			return nil
		})
	}()
	select {
	case gone = <-answer:
	case <-ctx.Done():
	}
	return gone
}

// owe settles the turn of a process that may still be running. Its lease stays.
func (c *conversation) owe(r *run) {
	slog.Warn("agent's exit is unproven", "chat", c.id)
	r.feed.Shut()
	c.endRun(r, chat.Unconfirmed, nil)
	r.owed = true
	evidence := *r.ending
	evidence.Verdict, evidence.Cause = chat.Unconfirmed, nil
	c.record(timeline.Settle(evidence))
	c.publish()
	r.decide()
}

// retryStop has an owed stop tried once more, under its original cause, and a
// lease checked that still waits in line. It returns nil if there is neither,
// and else a channel that the result closes.
func (c *conversation) retryStop() <-chan struct{} {
	r := c.run
	if r == nil || !r.owed && !r.inherited {
		return nil
	}
	r.retrying = true
	select {
	case r.retries <- struct{}{}:
	default: // one is due already
	}
	return r.decided
}

// reach is do for a command that would reach the agent. It retries an owed stop
// first, and refuses if the exit is still unproven.
func (h *Host) reach(ctx context.Context, id chat.ID, operation chat.Operation, command func(*conversation) error) error {
	var decided <-chan struct{}
	err := h.do(ctx, id, func(c *conversation) error {
		if decided = c.retryStop(); decided != nil {
			return nil
		}
		return command(c)
	})
	if err != nil || decided == nil {
		return err
	}
	return h.doAfter(ctx, id, decided, operation, command)
}

// doAfter runs a command once an attempt to end a process has its result,
// unless the stop is then owed.
func (h *Host) doAfter(ctx context.Context, id chat.ID, decided <-chan struct{}, operation chat.Operation, command func(*conversation) error) error {
	if err := h.await(ctx, decided, nil); err != nil {
		return err
	}
	return h.do(ctx, id, func(c *conversation) error {
		if c.run != nil && c.run.owed {
			return c.run.unproven(operation)
		}
		return command(c)
	})
}

func (r *run) unproven(undone chat.Operation) error {
	return r.feed.Named(chat.Refuse(chat.ExitUnverified, chat.Facts{Undone: undone}))
}

// noteOwedStop says, once for each process, why messages wait.
func (c *conversation) noteOwedStop(r *run) {
	if !r.noted {
		r.noted = true
		c.record(r.feed.Transition(agent.Note{Cause: chat.Refuse(chat.ExitUnverified, chat.Facts{})}, time.Now())...)
	}
}
