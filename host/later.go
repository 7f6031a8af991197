package host

import (
	"context"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// clockCheck is how often a chat that waits for a time looks at the clock. A
// longer timer would stand still while the machine sleeps.
const clockCheck = 30 * time.Second

// SendLater has the host send a text by itself at that time, or at its next start
// after it. That resumes a goal that a usage limit blocked, and the queue unless the user
// paused it. Nil, another message, stopping a turn or closing the chat cancels it.
func (h *Host) SendLater(ctx context.Context, id chat.ID, later *chat.Later) error {
	if later != nil {
		if err := deliverable(chat.Content{Text: later.Text}); err != nil {
			return err
		}
	}
	return h.write(ctx, id, func(tx *journal.Tx) error {
		if !tx.Entry().Record.Listed {
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		}
		tx.EditRecord(func(record *chat.Record) { record.Later = later })
		return nil
	})
}

// sendWhenDue sends the message that waits for its time, or sees that the chat looks again.
func (c *conversation) sendWhenDue() {
	later := c.entry.Record.Later
	if later == nil {
		return
	}
	if wait := min(time.Until(later.At), clockCheck); wait > 0 {
		if c.alarm == nil {
			c.alarm = time.AfterFunc(wait, func() { c.post(func() {}) })
		}
		c.alarm.Reset(wait)
		return
	}
	var added chat.Position
	err := c.enqueue(func(tx *journal.Tx) (bool, error) { // a stalled chat comes back to it
		timeline.AddMessage(tx, "", chat.Content{Text: later.Text}, time.Now())
		added = tx.Last(1)[0].Position
		if !tx.Entry().Record.UserPaused {
			tx.SetPaused(false)
		}
		return true, nil
	})
	if err == nil {
		c.continuation = added
	}
}

// resumeLimitedGoal follows the message that was set for later, once the agent has it.
func (c *conversation) resumeLimitedGoal(r *run) {
	c.continuation = 0
	if goal := c.entry.Record.Goal; goal != nil && goal.Limited {
		_ = c.setGoal(r, &chat.Goal{Objective: goal.Objective, State: chat.GoalActive}) // else it stays blocked, and says so
	}
}
