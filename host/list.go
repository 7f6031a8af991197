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
		if summary := h.summaryOf(ctx, j, entry); !summary.Listed { // or else it was reopened meanwhile
			list = append(list, summary)
		}
	}
	return list, err
}

// Summary returns one chat as List would, be it listed or closed, and reads no other.
func (h *Host) Summary(ctx context.Context, id chat.ID) (chat.Summary, error) {
	j, err := h.storage.journal()
	if nothingStored(err) {
		list := h.unstoredList(true)
		if i := slices.IndexFunc(list, func(summary chat.Summary) bool { return summary.ID == id }); i >= 0 {
			return list[i], nil
		}
	}
	if err == nil {
		err = h.awaitStartup(ctx)
	}
	if err != nil {
		return chat.Summary{}, err
	}
	if summary := h.statuses.Get(id); summary.Listed {
		return summary, nil
	}
	entry, err := j.Entry(ctx, id)
	for _, unstored := range h.owed.unstoredChats(false) {
		if unstored.Record.ID == id {
			entry, err = unstored, nil
		}
	}
	switch {
	case err != nil:
		return chat.Summary{}, err
	case !hasContent(entry):
		return chat.Summary{}, chat.Refuse(chat.ChatNotFound, chat.Facts{})
	default:
		return h.summaryOf(ctx, j, entry), nil
	}
}

// summaryOf reads the end of a chat's history, unless the feed has its status.
func (h *Host) summaryOf(ctx context.Context, j *journal.Journal, entry journal.Entry) chat.Summary {
	summary := h.statuses.Get(entry.Record.ID)
	if summary.Status == "" && !summary.Listed {
		summary, _ = h.readStatus(ctx, j, entry) // the summary tells of a failure
	}
	return summary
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
