package journal

import (
	"context"

	"orca/chat"
)

// Attach keeps a picture for as long as the chat, or any other that has it.
func (tx *Tx) Attach(image chat.Image, data []byte) {
	h := tx.history
	h.exec("INSERT OR IGNORE INTO images (id, about, body) VALUES (?, ?, ?)", image.ID, encode(image), data)
	h.exec("INSERT OR IGNORE INTO attachments (chat, image) VALUES (?, ?)", h.number, image.ID)
}

const attached = " FROM attachments JOIN images ON id=image WHERE chat=? AND image=?"

// Attached describes a picture that the chat has.
func (tx *Tx) Attached(id string) (image chat.Image, found bool) {
	var about []byte
	found = tx.history.get([]any{&about}, "SELECT about"+attached, tx.history.number, id)
	return decode[chat.Image](about), found
}

// Image returns the file of a picture that a chat has.
func (j *Journal) Image(ctx context.Context, id chat.ID, image string) (data []byte, err error) {
	err = j.viewHistory(ctx, id, func(h history) error {
		if !h.get([]any{&data}, "SELECT body"+attached, h.number, image) {
			return chat.Refuse(chat.ItemNotFound, chat.Facts{})
		}
		return nil
	})
	return data, err
}

func (h history) shareImagesWith(number int64) {
	h.exec("INSERT OR IGNORE INTO attachments (chat, image) SELECT ?, image FROM attachments WHERE chat=?", number, h.number)
}

func dropLooseImages(s *session) {
	s.exec("DELETE FROM images WHERE id NOT IN (SELECT image FROM attachments)")
}
