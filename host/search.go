package host

import (
	"context"

	"orca/chat"
)

// Search finds the chats and items that hold every word of a query, in closed
// chats and running replies too. A word matches where a word, or a part of a
// name, starts.
func (h *Host) Search(ctx context.Context, query chat.Query) (chat.Results, error) {
	if err := h.awaitHistory(ctx, query.Chat); err != nil {
		return chat.Results{}, err
	}
	j, err := h.storage.journal()
	if err != nil {
		if query.Chat == "" && nothingStored(err) {
			err = nil
		}
		return chat.Results{}, err
	}
	return j.Search(ctx, query)
}

// Find counts a text, as any substring, in each item of one chat from a
// position on. Unlike Search, it costs as much as it reads.
func (h *Host) Find(ctx context.Context, id chat.ID, text string, from chat.Position) ([]chat.Occurrences, error) {
	if err := h.awaitHistory(ctx, id); err != nil {
		return nil, err
	}
	j, err := h.storage.journal()
	if err != nil {
		return nil, err
	}
	return j.Find(ctx, id, text, from)
}
