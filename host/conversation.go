package host

import (
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"orca/chat"
	"orca/host/internal/status"
	"orca/host/internal/timeline"
	"orca/journal"
)

const (
	// textBatch is how long streamed text waits for more to share its row.
	textBatch = 30 * time.Millisecond
	// activeStep keeps streaming from republishing a summary with each row.
	activeStep = 10 * time.Second
)

// conversation takes one chat's commands and its agent's events in order. Its
// methods run only in its mailbox, and never wait on the agent.
type conversation struct {
	host     *Host
	id       chat.ID
	mailbox  mailbox
	sink     *timeline.Sink
	flushDue atomic.Bool

	// What the last commit left in the journal.
	entry   journal.Entry
	open    []chat.Item
	summary chat.Summary

	loaded bool
	run    *run // the one process that may be alive
	// stall is why the last commit failed. Until one works, nothing goes out.
	stall error
	retry *time.Timer
}

func newConversation(h *Host, id chat.ID) *conversation {
	c := &conversation{host: h, id: id}
	c.sink = timeline.NewSink(func(urgent bool) {
		if urgent {
			c.flushSoon()
		} else {
			time.AfterFunc(textBatch, c.flushSoon)
		}
	})
	return c
}

// post runs a job in order, and then whatever it has made due. Any goroutine may call it.
func (c *conversation) post(job func()) {
	c.mailbox.post(func() {
		job()
		c.advance()
		c.publish()
	})
}

// flushSoon has the sink committed. Any goroutine may call it.
func (c *conversation) flushSoon() {
	if c.flushDue.Swap(true) {
		return
	}
	c.post(func() {
		c.flushDue.Store(false)
		if c.stall == nil && !c.sink.Empty() {
			c.flush()
		}
	})
}

// record writes steps of the host's own. Like an agent's events, they are kept
// and tried again if storage fails.
func (c *conversation) record(steps ...journal.Step) {
	c.sink.Add(steps...)
	c.flush()
}

func (c *conversation) flush() {
	_ = c.commit(nothing) // commit acts on every failure
}

// commit writes what waits in the sink and then a command, in one transaction.
// It returns the command's refusal. If storage fails, the sink keeps its share
// and the command has not happened.
func (c *conversation) commit(command journal.Step) error {
	j, err := c.host.storage.journal()
	if err != nil {
		return err
	}
	var seen observation
	reached := false
	refused := error(chat.Refuse(chat.InternalFault, chat.Facts{})) // stands if the command panics
	attempt := func(tx *journal.Tx) error {
		reached = true
		refused = command(tx)
		return refused
	}
	err = c.sink.Commit(func(waiting []journal.Transition) error {
		return c.host.storage.write(j, c.id, append(waiting, journal.Transition{attempt}, journal.Transition{seen.read})...)
	})
	if journal.Unsaved(err) {
		c.stalled(err)
		return err
	}
	c.stall = nil
	if !reached { // the chat is gone
		return err
	}
	c.absorb(seen)
	if err != nil && !errors.Is(err, refused) {
		c.fault(err)
	}
	return refused
}

func (c *conversation) stalled(failure error) {
	c.stall = failure
	if c.retry == nil && c.host.lifetime.Err() == nil {
		c.retry = time.AfterFunc(storageRetry, func() {
			c.post(func() {
				c.retry = nil
				c.flush()
			})
		})
	}
}

// fault stops the agent after a step that failed by its own fault, since its
// history can no longer be trusted to be whole.
func (c *conversation) fault(err error) {
	slog.Error("step failed", "chat", c.id, "error", err)
	if c.run != nil {
		c.run.feed.Shut()
		c.run.end(chat.Failed, chat.RefusalOf(err))
	}
}

// observation is a chat's state at the end of a transaction.
type observation struct {
	entry      journal.Entry
	open, tail []chat.Item
}

func (o *observation) read(tx *journal.Tx) error {
	*o = observation{entry: tx.Entry(), open: tx.Open()}
	if status.Of(o.open) == chat.Idle {
		o.tail = tx.Last(status.TailLength)
	}
	return nil
}

func (c *conversation) absorb(seen observation) {
	before := c.summary
	c.entry, c.open = seen.entry, seen.open
	c.summary = status.Summarize(before, seen.open, seen.tail)
	c.summary.Record = seen.entry.Record
	if written := seen.entry.Written; c.summary.Status != before.Status {
		c.summary.Since, c.summary.Active = written, written
	} else if written.Sub(before.Active) >= activeStep {
		c.summary.Active = written
	}
}

// publish gives the feed what is committed, less what memory knows to be stale.
func (c *conversation) publish() {
	c.host.storage.setStalled(c.id, c.stall)
	if !c.loaded {
		return
	}
	summary := c.summary
	switch r := c.run; {
	case r != nil && r.inherited && slices.ContainsFunc(c.open, isStarted):
		summary = chat.Summary{Record: summary.Record, Active: summary.Active}
		if slices.ContainsFunc(c.open, isQueued) {
			summary.Status = chat.Working
		}
	case c.stall == nil || summary.Status == chat.Idle:
	case r == nil || r.ending != nil: // its end can't be written yet
		summary = chat.Summary{Record: summary.Record, Active: summary.Active}
	default:
		summary.Stopping = summary.Stopping || c.interrupted()
	}
	c.host.statuses.Publish(summary)
}

func isQueued(item chat.Item) bool  { return item.State == chat.Queued }
func isStarted(item chat.Item) bool { return !isQueued(item) }

func nothing(*journal.Tx) error { return nil }
