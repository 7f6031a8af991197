package host

import (
	"context"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/status"
	"orca/journal"
)

const longestName = 200

// Create makes a chat with an agent in a folder. No process starts until the
// first send, and a chat that stays empty is not listed after a restart.
func (h *Host) Create(ctx context.Context, agent, dir string) (chat.Record, error) {
	record := chat.Record{ID: chat.ID(uuid.NewString()), Agent: agent, Listed: true, Created: time.Now()}
	var err error
	if record.Dir, record.Project, err = workspace(dir); err != nil {
		return chat.Record{}, err
	}
	if _, err := h.agent(agent); err != nil {
		return chat.Record{}, err
	}
	j, err := h.storage.writable()
	if err == nil {
		err = j.Create(record)
	}
	if err != nil {
		return chat.Record{}, err
	}
	return record, h.do(ctx, record.ID, func(*conversation) error { return nil })
}

// Rename names a chat. The name becomes one short line.
func (h *Host) Rename(ctx context.Context, id chat.ID, name string) error {
	return h.edit(ctx, id, func(record *chat.Record) { record.Name = status.Line(name, longestName) })
}

// Pin pins or unpins a chat.
func (h *Host) Pin(ctx context.Context, id chat.ID, pinned bool) error {
	return h.edit(ctx, id, func(record *chat.Record) { record.Pinned = pinned })
}

// MarkUnread sets or clears the mark that a turn's end and a card set.
func (h *Host) MarkUnread(ctx context.Context, id chat.ID, unread bool) error {
	return h.edit(ctx, id, func(record *chat.Record) { record.Unread = unread })
}

// Move has a chat run in another folder from its next message on.
func (h *Host) Move(ctx context.Context, id chat.ID, dir string) error {
	dir, project, err := workspace(dir)
	if err != nil {
		return err
	}
	return h.relaunch(ctx, id, editRecord(func(record *chat.Record) { record.Dir, record.Project = dir, project }))
}

// SetAgent picks another agent for a chat whose agent has nothing to resume yet.
func (h *Host) SetAgent(ctx context.Context, id chat.ID, agent string) error {
	if _, err := h.agent(agent); err != nil {
		return err
	}
	return h.relaunch(ctx, id, func(tx *journal.Tx) error {
		if tx.Entry().Record.Session != "" {
			return chat.Refuse(chat.ChatStarted, chat.Facts{})
		}
		tx.EditRecord(func(record *chat.Record) { record.Agent, record.Usage = agent, chat.Usage{} })
		return nil
	})
}

// StartAfresh has the next message start a new session, whose agent remembers
// nothing of the history. A note says so.
func (h *Host) StartAfresh(ctx context.Context, id chat.ID) error {
	return h.relaunch(ctx, id, func(tx *journal.Tx) error {
		if record := tx.Entry().Record; record.Session != "" {
			cause := chat.Refuse(chat.FreshSession, chat.Facts{Agent: h.title(record.Agent)})
			tx.Add("", chat.Item{Kind: chat.KindNote, State: chat.Done, Began: time.Now(), Cause: cause})
			tx.EditRecord(func(record *chat.Record) { record.Session, record.Usage = "", chat.Usage{} })
		}
		return nil
	})
}

// relaunch changes how an idle chat's agent starts, and ends the process that
// was started the old way.
func (h *Host) relaunch(ctx context.Context, id chat.ID, change journal.Step) error {
	return h.reach(ctx, id, chat.Changing, func(c *conversation) error {
		err := c.commit(func(tx *journal.Tx) error {
			if status.Of(tx.Open()) != chat.Idle {
				return chat.Refuse(chat.ChatBusy, chat.Facts{})
			}
			return change(tx)
		})
		if err == nil && c.run != nil {
			c.run.feed.Shut()
			c.run.end(chat.Stopped, nil)
		}
		return err
	})
}

// Draft returns the unsent text of a chat's composer.
func (h *Host) Draft(ctx context.Context, id chat.ID) (string, error) {
	j, err := h.storage.journal()
	if err != nil {
		return "", err
	}
	return j.Draft(ctx, id)
}

// SaveDraft stores that text.
func (h *Host) SaveDraft(ctx context.Context, id chat.ID, text string) error {
	return h.write(ctx, id, func(tx *journal.Tx) error {
		tx.SetDraft(text)
		return nil
	})
}

func (h *Host) edit(ctx context.Context, id chat.ID, edit func(*chat.Record)) error {
	return h.write(ctx, id, editRecord(edit))
}

func editRecord(edit func(*chat.Record)) journal.Step {
	return func(tx *journal.Tx) error {
		tx.EditRecord(edit)
		return nil
	}
}
