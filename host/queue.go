package host

import (
	"cmp"
	"context"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// Steer sends a follow-up now: it becomes a message, and goes into the running
// turn. If the agent can't take it there, the turn is stopped for it. The rest
// of the queue stays as it is.
func (h *Host) Steer(ctx context.Context, id chat.ID, followUp int64) error {
	return h.do(ctx, id, func(c *conversation) error {
		cuts := c.run != nil && c.run.ready()
		err := c.enqueue(func(tx *journal.Tx) (bool, error) {
			if err := timeline.Release(tx, followUp, time.Now()); err != nil {
				return false, err
			}
			if _, running := timeline.OpenTurn(tx.Open()); !running || !cuts || c.run.takesSteer(tx.Last(1)[0].Text) {
				cuts = false
				return true, nil
			}
			return true, timeline.Stop(time.Now())(tx)
		})
		if err == nil && cuts && !c.interrupted() {
			c.interrupt(c.run)
		}
		return err
	})
}

// EditFollowUp replaces the content of a follow-up, which keeps its place.
func (h *Host) EditFollowUp(ctx context.Context, id chat.ID, followUp int64, content chat.Content) error {
	if err := deliverable(content); err != nil {
		return err
	}
	return h.write(ctx, id, func(tx *journal.Tx) error {
		content, err := described(tx, content)
		return cmp.Or(err, goneUnless(tx.EditFollowUp(followUp, content)))
	})
}

// DeleteFollowUp takes a follow-up out of the queue.
func (h *Host) DeleteFollowUp(ctx context.Context, id chat.ID, followUp int64) error {
	return h.write(ctx, id, func(tx *journal.Tx) error {
		_, found := tx.TakeFollowUp(followUp)
		return goneUnless(found)
	})
}

func goneUnless(found bool) error {
	if !found {
		return chat.Refuse(chat.FollowUpGone, chat.Facts{})
	}
	return nil
}

// Resume lets a paused queue go on, and mail that is held.
func (h *Host) Resume(ctx context.Context, id chat.ID) error {
	return h.write(ctx, id, func(tx *journal.Tx) error {
		if !tx.Entry().Record.Listed {
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		}
		tx.SetPaused(false)
		tx.EditRecord(func(record *chat.Record) { record.MailHold = "" })
		return nil
	})
}
