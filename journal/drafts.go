package journal

import (
	"context"

	"orca/chat"
)

// SetDraft stores what is unsent in the chat's composer.
func (tx *Tx) SetDraft(draft chat.Content) {
	if h := tx.history; draft.Empty() {
		h.exec("DELETE FROM drafts WHERE chat=?", h.number)
	} else {
		h.exec("REPLACE INTO drafts (chat, text, images) VALUES (?, ?, ?)", h.number, []byte(draft.Text), encode(draft.Images))
	}
}

// Draft returns what is unsent in the chat's composer.
func (tx *Tx) Draft() chat.Content { return tx.history.draft() }

// Draft returns what is unsent in a chat's composer.
func (j *Journal) Draft(ctx context.Context, id chat.ID) (draft chat.Content, err error) {
	err = j.viewHistory(ctx, id, func(h history) error {
		draft = h.draft()
		return nil
	})
	return draft, err
}

func (h history) draft() (draft chat.Content) {
	var images []byte
	h.get([]any{&draft.Text, &images}, "SELECT text, images FROM drafts WHERE chat=?", h.number)
	draft.Images = decode[[]chat.Image](images)
	return draft
}
