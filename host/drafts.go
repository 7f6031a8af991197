package host

import (
	"context"

	"orca/chat"
	"orca/journal"
)

// Draft returns what is unsent in a chat's composer.
func (h *Host) Draft(ctx context.Context, id chat.ID) (chat.Content, error) {
	j, err := h.storage.journal()
	if err != nil {
		return chat.Content{}, err
	}
	return j.Draft(ctx, id)
}

// SaveDraft stores it.
func (h *Host) SaveDraft(ctx context.Context, id chat.ID, draft chat.Content) error {
	return h.write(ctx, id, func(tx *journal.Tx) error {
		draft, err := described(tx, draft)
		tx.SetDraft(draft)
		return err
	})
}

// dropDraft clears the draft if it is what was sent.
func dropDraft(tx *journal.Tx, sent chat.Content) {
	if tx.Draft().Same(sent) {
		tx.SetDraft(chat.Content{})
	}
}
