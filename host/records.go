package host

import (
	"context"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/journal"
)

// Create makes a chat with an agent in a folder. No process starts until the
// first send, and a chat that gets no message, draft, name or pin is not listed after a restart.
func (h *Host) Create(ctx context.Context, agent, dir string) (chat.Record, error) {
	record := chat.Record{ID: chat.ID(uuid.NewString()), Agent: agent, Listed: true, Created: time.Now()}
	var err error
	if record.Dir, record.Project, err = findFolder(dir); err != nil {
		return chat.Record{}, err
	}
	if _, err := h.agent(agent); err != nil {
		return chat.Record{}, err
	}
	if record.Worktree, err = h.worktreeAt(ctx, record.Dir); err != nil {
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

// Rename names a chat. The name becomes one short line, and the agent leaves it alone.
func (h *Host) Rename(ctx context.Context, id chat.ID, name string) error {
	return h.edit(ctx, id, func(record *chat.Record) {
		record.Name = oneline.Of(name, oneline.LongestName)
		record.Renamed, record.StandIn = record.Name != "", false
	})
}

// Pin pins or unpins a chat.
func (h *Host) Pin(ctx context.Context, id chat.ID, pinned bool) error {
	return h.edit(ctx, id, func(record *chat.Record) { record.Pinned = pinned })
}

// MarkUnread sets or clears the mark that a turn's end and a card set.
func (h *Host) MarkUnread(ctx context.Context, id chat.ID, unread bool) error {
	return h.edit(ctx, id, func(record *chat.Record) { record.Unread = unread })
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

func (h *Host) recordOf(ctx context.Context, id chat.ID) (chat.Record, error) {
	records := make(chan chat.Record, 1)
	if err := h.do(ctx, id, func(c *conversation) error {
		records <- c.entry.Record
		return nil
	}); err != nil {
		return chat.Record{}, err
	}
	return <-records, nil
}
