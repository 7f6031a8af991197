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
