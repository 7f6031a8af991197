package host

import (
	"context"
	"slices"

	"orca/chat"
)

// Cards returns the approvals, questions and plans that a chat waits on, whole
// and oldest first. It opens no history of a chat that isn't waiting.
func (h *Host) Cards(ctx context.Context, id chat.ID) ([]chat.Item, error) {
	j, err := h.storage.journal()
	if err != nil {
		return nil, err
	}
	if h.statuses.Get(id).Status != chat.Waiting {
		_, err := j.Entry(ctx, id)
		return nil, err
	}
	update, err := j.Read(ctx, id, chat.Point{}, nil, chat.Range{At: chat.End})
	return slices.DeleteFunc(update.Open, func(item chat.Item) bool { return item.State != chat.Pending }), err
}
