package host

import (
	"cmp"
	"context"
	"time"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/journal"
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

// SetGoal sets a chat's goal, pauses or resumes it, or with nil clears it. Only
// its Objective and its State, active or paused, count.
func (h *Host) SetGoal(ctx context.Context, id chat.ID, goal *chat.Goal) error {
	if goal != nil {
		goal = &chat.Goal{Objective: goal.Objective, State: cmp.Or(goal.State, chat.GoalActive)}
		if goal.State != chat.GoalActive && goal.State != chat.GoalPaused {
			return chat.Refuse(chat.RequestInvalid, chat.Facts{})
		}
		if err := sendable(chat.Content{Text: goal.Objective}); err != nil {
			return err
		}
	}
	return h.withAgent(ctx, id, chat.Changing, func(c *conversation, r *run) error { return c.setGoal(r, goal) })
}

func (c *conversation) setGoal(r *run, goal *chat.Goal) error {
	keeper, able := r.session.(agent.GoalKeeper)
	if !able {
		return r.unable()
	}
	err := c.commit(func(tx *journal.Tx) error {
		note := goalNote(tx.Entry().Record.Goal, goal)
		tx.EditRecord(func(record *chat.Record) { record.Goal = goal })
		if note == nil {
			return nil
		}
		return timeline.Note(note, time.Now())(tx)
	})
	if err == nil {
		c.tell(r, func(ctx context.Context) error { return keeper.SetGoal(ctx, goal) })
	}
	return err
}

const objectiveRunes = 500

// goalNote accounts for the turns that a change of goal starts or ends. It is nil for no change.
func goalNote(old, goal *chat.Goal) *chat.Refusal {
	var reason chat.Reason
	switch {
	case goal == nil && old == nil:
		return nil
	case goal == nil:
		reason, goal = chat.GoalWasCleared, old
	case old == nil || old.Objective != goal.Objective || old.State == chat.GoalReached:
		reason = chat.GoalWasSet
	case old.State == goal.State:
		return nil
	case goal.State == chat.GoalPaused:
		reason = chat.GoalWasPaused
	default:
		reason = chat.GoalWasResumed
	}
	return chat.Refuse(reason, chat.Facts{Detail: oneline.Of(goal.Objective, objectiveRunes)})
}

// StopTask ends one subagent or background task. It does nothing to one that has ended.
func (h *Host) StopTask(ctx context.Context, id chat.ID, position chat.Position) error {
	return h.reach(ctx, id, chat.StoppingTask, func(c *conversation) error {
		r := c.run
		if r == nil || !r.ready() { // its tasks end with it
			return nil
		}
		var key string
		var running bool
		err := c.commit(func(tx *journal.Tx) (err error) {
			key, running, err = r.feed.Task(tx, position)
			return err
		})
		if err != nil || !running {
			return err
		}
		stopper, able := r.session.(agent.TaskStopper)
		if !able {
			return r.unable()
		}
		c.tell(r, func(ctx context.Context) error { return stopper.StopTask(ctx, key) })
		return nil
	})
}

func (r *run) unable() error { return r.feed.Named(chat.Refuse(chat.AgentUnable, chat.Facts{})) }
