package host

import (
	"context"
	"slices"

	"orca/chat"
	"orca/journal"
)

// List returns the listed chats, oldest first, and then the closed ones if
// asked. Like a command, it waits a moment for startup to settle them.
func (h *Host) List(ctx context.Context, closed bool) ([]chat.Summary, error) {
	j, err := h.storage.journal()
	if err != nil {
		if nothingStored(err) {
			return h.unstoredList(closed), nil
		}
		return nil, err
	}
	if err := h.awaitStartup(ctx); err != nil {
		return nil, err
	}
	list := h.statuses.Listed()
	if !closed {
		return list, nil
	}
	entries, err := h.closedEntries(ctx, j)
	for _, entry := range entries {
		summary := h.statuses.Get(entry.Record.ID)
		if summary.Listed { // reopened meanwhile
			continue
		}
		if summary.Status == "" {
			summary, _ = h.readStatus(ctx, j, entry) // the summary tells of a failure
		}
		list = append(list, summary)
	}
	return list, err
}

// Closed returns the closed chats, the last written first. It opens no history.
func (h *Host) Closed(ctx context.Context) ([]chat.Record, error) {
	j, err := h.storage.journal()
	if err != nil {
		return nil, err
	}
	entries, err := h.closedEntries(ctx, j)
	var closed []chat.Record
	for _, entry := range entries {
		closed = append(closed, entry.Record)
	}
	return closed, err
}

func (h *Host) closedEntries(ctx context.Context, j *journal.Journal) ([]journal.Entry, error) {
	entries, err := j.Entries(ctx)
	entries = append(entries, h.owed.unstoredChats(false)...)
	return slices.DeleteFunc(entries, func(entry journal.Entry) bool { return entry.Record.Listed || !hasContent(entry) }), err
}
