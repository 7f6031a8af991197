package host

import (
	"context"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
)

// interruptLimit is how long an agent has to end its turn before it is ended.
const interruptLimit = 3 * time.Second

// Stop withdraws the messages that wait, cancels the cards, and has the running
// turn end. It does nothing to an idle chat, and works even when storage doesn't.
func (h *Host) Stop(ctx context.Context, id chat.ID) error {
	return h.do(ctx, id, func(c *conversation) error {
		c.stop()
		return nil
	})
}

func (c *conversation) stop() {
	if c.flush(); c.summary.Status == chat.Idle {
		return
	}
	r := c.run
	_, unsent := timeline.Next(c.open)
	c.halt(chat.StoppedFirst)
	switch {
	case r == nil || c.interrupted():
	case r.ready() && unsent && !timeline.Busy(c.open): // its message only waited for a checkpoint
	case r.ready():
		c.interrupt(r)
	case r.session == nil: // still starting
		c.endRun(r, chat.Stopped, nil)
	}
}

// halt records the user's wish that nothing more happens.
func (c *conversation) halt(why chat.Reason) {
	c.sink.Add(timeline.Withdraw(chat.Refuse(why, chat.Facts{})), timeline.Hold)
	if c.run != nil && c.run.ending == nil { // else the turn has its cause already
		c.sink.Add(timeline.Stop(time.Now()))
	}
	c.flush()
}

func (c *conversation) interrupt(r *run) {
	if r.session.Abilities().StopEndsProcess {
		r.countLosses(c.open, chat.TasksEndedByStop)
		r.spent.Store(true)
	}
	c.tell(r, r.session.Interrupt)
	turn, running := timeline.OpenTurn(c.open)
	if !running {
		if timeline.Steering(c.open) { // nothing else would end the turn that it may open
			c.stopRun(r, chat.TasksEndedByStop)
		}
		return
	}
	r.interrupted = turn.Position
	time.AfterFunc(interruptLimit, func() {
		c.post(func() {
			if c.interrupted() && r.interrupted == turn.Position {
				c.stopRun(r, chat.TasksEndedByStop)
			}
		})
	})
}

// interrupted reports whether the running turn has been asked to end.
func (c *conversation) interrupted() bool {
	turn, running := timeline.OpenTurn(c.open)
	return running && c.run != nil && c.run.interrupted == turn.Position
}

// quit cuts the chat's work short because the host is closing.
func (c *conversation) quit() {
	if c.retry != nil {
		c.retry.Stop()
	}
	if c.run != nil || len(c.open) > 0 {
		c.record(timeline.Withdraw(chat.Refuse(chat.OrcaRestarted, chat.Facts{})))
	}
	if c.run != nil {
		c.endRun(c.run, chat.Interrupted, nil)
	}
}
