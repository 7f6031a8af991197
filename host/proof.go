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

// prove ends a process, beside the mailbox, and returns true once it is proven
// gone. Silence is no proof: until there is one the stop is owed and no other
// process starts. It returns false only when the host closes first.
func (c *conversation) prove(r *run, process launch.Remains) bool {
	return within(process.End) || c.awaitProof(r, process)
}

func (c *conversation) awaitProof(r *run, process launch.Remains) bool {
	c.post(func() { c.owe(r) })
	for gone := false; !gone; {
		select {
		case <-time.After(exitPoll):
			gone = within(process.Gone)
		case <-r.retries:
			gone = within(process.End)
		case <-c.host.lifetime.Done():
			return false
		}
	}
	return true
}

func within(check func(context.Context) bool) bool {
	ctx, cancel := context.WithTimeout(context.Background(), endLimit)
	defer cancel()
	return check(ctx)
}

// owe settles the turn of a process that may still be running. Its lease stays.
func (c *conversation) owe(r *run) {
	slog.Warn("agent's exit is unproven", "chat", c.id)
	r.feed.Shut()
	r.end(chat.Unconfirmed, nil)
	r.owed = true
	evidence := *r.ending
	evidence.Verdict, evidence.Cause = chat.Unconfirmed, nil
	c.record(timeline.Settle(evidence))
	r.decide()
}

func (r *run) retryOwedStop() {
	if r.owed {
		select {
		case r.retries <- struct{}{}:
		default: // one is due already
		}
	}
}

// noteOwedStop says, once for each process, why messages wait.
func (c *conversation) noteOwedStop(r *run) {
	if !r.noted {
		r.noted = true
		c.record(r.feed.Transition(agent.Note{Cause: chat.Refuse(chat.ExitUnverified, chat.Facts{})}, time.Now())...)
	}
}
