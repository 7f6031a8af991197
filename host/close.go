package host

import (
	"context"

	"orca/chat"
)

// CloseChat takes a chat off the list and ends its agent. Its history stays.
func (h *Host) CloseChat(ctx context.Context, id chat.ID) error {
	return h.do(ctx, id, (*conversation).close)
}

func (c *conversation) close() error {
	if err := c.commit(editRecord(func(record *chat.Record) { record.Listed, record.Later = false, nil })); err != nil {
		return err
	}
	c.halt(chat.ClosedFirst)
	c.refuseErrands(chat.Refuse(chat.ChatClosed, chat.Facts{}))
	if c.run != nil {
		c.stopRun(c.run, chat.TasksEnded)
		c.retryStop()
	}
	return nil
}

// Reopen lists a closed chat again.
func (h *Host) Reopen(ctx context.Context, id chat.ID) error {
	return h.edit(ctx, id, func(record *chat.Record) { record.Listed = true })
}

// Delete closes a chat and, once its agent is proven gone, removes its history.
func (h *Host) Delete(ctx context.Context, id chat.ID) error {
	var decided <-chan struct{}
	err := h.do(ctx, id, func(c *conversation) error {
		if err := c.close(); err != nil {
			return err
		}
		if c.run == nil {
			c.publish() // a long history takes a while to go, and can't be shown meanwhile
			return c.delete()
		}
		decided = c.run.decided // its lease is the only trace of the process
		return nil
	})
	if err != nil || decided == nil {
		return err
	}
	return h.doAfter(ctx, id, decided, chat.Deleting, (*conversation).delete)
}

func (c *conversation) delete() error {
	if c.entry.Record.Listed || c.run != nil { // reopened meanwhile
		return chat.Refuse(chat.ChatBusy, chat.Facts{})
	}
	j, err := c.host.storage.journal()
	if err == nil {
		err = c.host.dismissOlder(c.entry.Record)
	}
	if err == nil {
		err = j.Delete(c.id)
	}
	if err == nil {
		c.host.owed.forget(c.id)
		c.vanish()
		c.host.holdCheckpoints()
	}
	return err
}

// discard deletes a closed chat that holds nothing of the user's.
func (c *conversation) discard() error {
	if hasContent(c.entry) {
		return nil
	}
	return c.delete()
}
