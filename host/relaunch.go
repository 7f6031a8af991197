package host

import (
	"context"
	"time"

	"orca/chat"
	"orca/host/internal/status"
	"orca/host/internal/timeline"
	"orca/journal"
)

// Move has a chat run in another folder from its next message on. An imported
// chat's first folder also goes to those of its workspace that have none.
func (h *Host) Move(ctx context.Context, id chat.ID, dir string) error {
	dir, project, err := findFolder(dir)
	if err != nil {
		return err
	}
	worktree, err := h.worktreeAt(ctx, dir)
	if err != nil {
		return err
	}
	var placed chat.Record // unless it had a folder
	err = h.changeStart(ctx, id, editRecord(func(record *chat.Record) {
		first := record.Dir == ""
		if record.Dir, record.Project, record.Worktree = dir, project, worktree; first {
			placed = *record
		}
	}))
	if err == nil {
		h.shareFolder(ctx, placed)
	}
	return err
}

// SetAgent picks another agent for a chat whose agent has nothing to resume yet.
func (h *Host) SetAgent(ctx context.Context, id chat.ID, agent string) error {
	if err := h.awaitHistory(ctx, id); err != nil {
		return err
	}
	if _, err := h.agent(agent); err != nil {
		return err
	}
	return h.changeStart(ctx, id, func(tx *journal.Tx) error {
		if tx.Entry().Record.Session != "" {
			return chat.Refuse(chat.ChatStarted, chat.Facts{})
		}
		tx.EditRecord(func(record *chat.Record) {
			record.Agent, record.Usage, record.Limits, record.Goal = agent, chat.Usage{}, nil, nil
			record.Options, record.Reported, record.CostOffset = chat.Options{}, chat.Options{}, 0
		})
		return nil
	})
}

// StartAfresh has the next message start a new session, whose agent remembers
// nothing of the history. A note says so.
func (h *Host) StartAfresh(ctx context.Context, id chat.ID) error {
	if err := h.awaitHistory(ctx, id); err != nil {
		return err
	}
	return h.changeStart(ctx, id, func(tx *journal.Tx) error {
		if record := tx.Entry().Record; record.Session != "" {
			cause := chat.Refuse(chat.FreshSession, chat.Facts{Agent: h.title(record.Agent)})
			tx.EditRecord(timeline.Memory{}.Restore)
			return timeline.Note(cause, time.Now())(tx)
		}
		return nil
	})
}

func whenIdle(change journal.Step) journal.Step {
	return func(tx *journal.Tx) error {
		if status.Of(tx.Open()) != chat.Idle {
			return chat.Refuse(chat.ChatBusy, chat.Facts{})
		}
		return change(tx)
	}
}

// changeStart is relaunch for a change of an idle chat's folder, agent or session.
func (h *Host) changeStart(ctx context.Context, id chat.ID, change journal.Step) error {
	return h.relaunch(ctx, id, chat.Changing, chat.TasksEndedByChange, whenIdle(change))
}

// relaunch changes how a chat's agent starts, and ends the process that was
// started the old way. Nothing that this process says may land after the change,
// so it waits during the commit, and goes on only if the change was refused.
func (h *Host) relaunch(ctx context.Context, id chat.ID, operation chat.Operation, why chat.Reason, change journal.Step) error {
	return h.reach(ctx, id, operation, func(c *conversation) error {
		r := c.run
		if r == nil {
			return c.commit(change)
		}
		defer r.feed.Hold()()
		var open []chat.Item
		err := c.commit(func(tx *journal.Tx) error {
			open = tx.Open()
			return change(tx)
		})
		if err == nil {
			r.feed.Shut()
			r.countLosses(open, why)
			c.endRun(r, chat.Stopped, nil)
		}
		return err
	})
}
