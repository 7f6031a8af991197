package host

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// StopAll is [Host.Stop] for every chat, after which the host starts no turn by
// itself: it holds the mail that waits and the results that workers still owe,
// cancels the messages that were set for later, and ends all background work.
func (h *Host) StopAll(ctx context.Context) error {
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	h.stoppingAll.Add(1)
	defer h.stoppingAll.Add(-1)
	if err := h.awaitStartup(ctx); err != nil { // which opens the chats that have a message for later
		return err
	}

	var inUse []chat.ID
	for _, c := range h.inUse() {
		inUse = append(inUse, c.id)
	}
	unstopped := h.doInEach(ctx, inUse, func(c *conversation) {
		if c.entry.Record.Later != nil {
			c.sink.Add(editRecord(func(record *chat.Record) { record.Later = nil }))
		}
		c.stop()
		c.stopTasks()
	})
	entries, unread := j.Entries(ctx)
	unheld := h.doInEach(ctx, aboutToWake(entries), func(c *conversation) { c.record(timeline.HoldMail) })
	return cmp.Or(unstopped, unread, unheld)
}

// stopTasks ends a process that has background work, once its turn is over. An agent
// that only had its tasks stopped could answer their end with a new turn.
func (c *conversation) stopTasks() {
	r := c.run
	if r == nil || !slices.ContainsFunc(c.open, isTask) {
		return
	}
	if _, running := timeline.OpenTurn(c.open); running {
		r.countLosses(c.open, chat.TasksEndedByStop)
		r.spent.Store(true)
	} else {
		c.stopRun(r, chat.TasksEnded)
	}
}

// aboutToWake returns the chats that have mail to read, or a worker that may yet send some.
func aboutToWake(entries []journal.Entry) []chat.ID {
	ids := map[chat.ID]bool{}
	for _, entry := range entries {
		if mailDue(entry) {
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
