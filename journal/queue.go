package journal

import "orca/chat"

// Claim records a send's client id, and reports whether it is new to the chat.
func (tx *Tx) Claim(clientID string) bool {
	h := tx.history
	return h.get([]any{new(int)}, "INSERT OR IGNORE INTO sends (chat, client) VALUES (?, ?) RETURNING 1", h.number, clientID)
}

// AddFollowUp puts a follow-up at the end of the queue.
func (tx *Tx) AddFollowUp(clientID string, content chat.Content) {
	tx.queueChanged()
	h := tx.history
	h.exec("INSERT INTO followups (chat, id, client, text, images) VALUES (?, ?, ?, ?, ?)",
		h.number, h.point.Sequence, clientID, []byte(content.Text), encode(content.Images))
}

// NextFollowUp returns the id of the follow-up whose turn is next, unless the
// queue is empty or paused.
func (tx *Tx) NextFollowUp() (id int64, due bool) {
	h := tx.history
	due = h.get([]any{&id}, "SELECT followups.id FROM followups JOIN chats ON number=chat WHERE chat=? AND NOT paused ORDER BY 1 LIMIT 1", h.number)
	return id, due
}

// EditFollowUp replaces a follow-up's content, and reports whether it was there.
func (tx *Tx) EditFollowUp(id int64, content chat.Content) (found bool) {
	h := tx.history
	if found = h.get([]any{new(int)}, "UPDATE followups SET text=?, images=? WHERE chat=? AND id=? RETURNING 1",
		[]byte(content.Text), encode(content.Images), h.number, id); found {
		tx.queueChanged()
	}
	return found
}

// TakeFollowUp removes a follow-up and returns it.
func (tx *Tx) TakeFollowUp(id int64) (taken chat.FollowUp, found bool) {
	h := tx.history
	var images []byte
	if found = h.get([]any{&taken.ID, &taken.ClientID, &taken.Text, &images},
		"DELETE FROM followups WHERE chat=? AND id=? RETURNING id, client, text, images", h.number, id); found {
		taken.Images = decode[[]chat.Image](images)
		h.exec("UPDATE chats SET paused=0 WHERE number=? AND NOT EXISTS (SELECT 1 FROM followups WHERE chat=number)", h.number)
		tx.queueChanged()
	}
	return taken, found
}

// SetPaused pauses or resumes the queue, unless it is empty.
func (tx *Tx) SetPaused(paused bool) {
	h := tx.history
	if h.get([]any{new(int)}, `UPDATE chats SET paused=?1 WHERE number=?2 AND paused!=?1
		AND EXISTS (SELECT 1 FROM followups WHERE chat=number) RETURNING 1`, paused, h.number) {
		tx.queueChanged()
	}
}

// queueChanged spends a sequence, by which readers learn of the change.
func (tx *Tx) queueChanged() {
	tx.history.point.Sequence++
	tx.history.queued, tx.wrote = tx.history.point.Sequence, true
}

func (h history) queue() (queue chat.Queue) {
	var next chat.FollowUp
	var images []byte
	for range h.each([]any{&next.ID, &next.ClientID, &next.Text, &images, &queue.Paused},
		"SELECT followups.id, client, text, images, paused FROM followups JOIN chats ON number=chat WHERE chat=? ORDER BY 1", h.number) {
		next.Images = decode[[]chat.Image](images)
		queue.FollowUps = append(queue.FollowUps, next)
	}
	queue.Mail = h.mail("")
	return queue
}
