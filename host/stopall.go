package host

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"orca/chat"
	"orca/journal"
)

// StopAll is [Host.Stop] for every chat, after which the host starts no turn by
// itself: it holds the mail that waits and the results that workers still owe, and
// cancels the messages that were set for later.
func (h *Host) StopAll(ctx context.Context) error {
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	h.stoppingAll.Add(1)
	defer h.stoppingAll.Add(-1)

	var inUse []chat.ID
	for _, c := range h.inUse() {
		inUse = append(inUse, c.id)
	}
	unstopped := h.doInEach(ctx, inUse, (*conversation).stop)
	entries, unread := j.Entries(ctx)
	unheld := h.doInEach(ctx, aboutToWake(entries), func(c *conversation) {
		c.record(editRecord(func(record *chat.Record) { record.MailHold, record.Later = chat.HeldByStop, nil }))
	})
	return cmp.Or(unstopped, unread, unheld)
}

// aboutToWake returns the chats that would start a turn with no word from the user.
func aboutToWake(entries []journal.Entry) []chat.ID {
	ids := map[chat.ID]bool{}
	for _, entry := range entries {
		if mailDue(entry) || entry.Record.Later != nil {
			ids[entry.Record.ID] = true
		}
		if entry.Unfinished && entry.Record.Parent != "" {
			ids[entry.Record.Parent] = true
		}
	}
	return slices.Collect(maps.Keys(ids))
}

// doInEach runs a command in those chats side by side, and passes over any that is gone.
func (h *Host) doInEach(ctx context.Context, ids []chat.ID, command func(*conversation)) error {
	failures := make([]error, len(ids))
	var done sync.WaitGroup
	for i, id := range ids {
		done.Go(func() {
			err := h.do(ctx, id, func(c *conversation) error {
				command(c)
				return nil
			})
			if err != nil && chat.RefusalOf(err).Reason != chat.ChatNotFound {
				failures[i] = err
			}
		})
	}
	done.Wait()
	return cmp.Or(failures...)
}
