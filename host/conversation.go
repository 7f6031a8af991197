package host

import (
	"errors"
	"sync/atomic"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// textBatch is how long streamed text waits for more to share its row.
const textBatch = 30 * time.Millisecond

// conversation takes one chat's commands and its agent's events in order. Its
// methods run only in its lane, and never wait on the agent.
type conversation struct {
	host     *Host
	id       chat.ID
	lane     lane
	sink     *timeline.Sink
	flushDue atomic.Bool

	// What the last commit left in the journal.
	entry   journal.Entry
	open    []chat.Item
	summary chat.Summary

	loaded  bool
	used    time.Time // by a command
	run     *run      // the one process that may be alive
	errands []errand
	alarm   *time.Timer // for a message that waits for its time
	// continuation is that message, from its time until it goes out.
	continuation chat.Position
	recorder     recorder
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
	c.lane.post(func() {
		_ = c.guard(job)
		_ = c.guard(func() {
			c.advance()
			c.publish()
		})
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
	var reached, stood bool
	var refused error
	attempt := journal.Transition{
		func(tx *journal.Tx) error {
			reached = true
			refused = command(tx)
			return refused
		},
		func(*journal.Tx) error { // not run if the command panicked, or SQLite rejected its work
			stood = true
			return nil
		},
	}
	err = c.sink.Commit(func(waiting []journal.Transition) error {
		if c.stall != nil {
			waiting = append(waiting, journal.Transition{journal.Probe})
		}
		return c.host.storage.write(j, c.id, append(waiting, attempt,
			journal.Transition{timeline.Promote, c.promoteMail}, journal.Transition{seen.read})...)
	})
	if journal.Unsaved(err) {
		c.stalled(err)
		return err
	}
	c.stall = nil
	if !reached {
		c.vanish()
		return err
	}
	c.absorb(seen)
	for _, id := range seen.mailed {
		c.host.announceMail(id)
	}
	if err != nil && !errors.Is(err, refused) {
		c.fault(err)
		if !stood {
			return chat.Refuse(chat.InternalFault, chat.Facts{})
		}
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

// vanish forgets a chat that is not in the journal.
func (c *conversation) vanish() {
	c.entry, c.open, c.summary = journal.Entry{}, nil, chat.Summary{Record: chat.Record{ID: c.id}}
	c.refuseErrands(chat.Refuse(chat.ChatNotFound, chat.Facts{}))
	if c.run != nil {
		c.endRun(c.run, chat.Stopped, nil)
	}
}

func nothing(*journal.Tx) error { return nil }
