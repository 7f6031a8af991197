package journal

import (
	"slices"
	"time"

	"orca/chat"
)

// EntryOf returns another chat's entry, as it is within this transaction.
func (tx *Tx) EntryOf(id chat.ID) (entry Entry, found bool) {
	h, err := findHistory(tx.history.session, id)
	if err != nil {
		return Entry{}, false
	}
	return h.entry(), true
}

// Create stores another chat, together with the rest of the step.
func (tx *Tx) Create(record chat.Record) {
	tx.history.exec("INSERT INTO chats (id, record) VALUES (?, ?)", record.ID, encode(record))
}

// Post puts mail in another chat's mailbox, together with the rest of the step.
// It reports false, and does nothing, if that chat is gone or is this one.
func (tx *Tx) Post(to chat.ID, mail chat.Mail) bool {
	h, err := findHistory(tx.history.session, to)
	if err != nil || h.number == tx.history.number {
		return false
	}
	other := &Tx{history: h}
	other.PutMail(mail)
	// Its history has not changed, so the time of that stays, unless it has none.
	h.exec("UPDATE chats SET sequence=?1, queued=?1, written=iif(written=0, ?2, written) WHERE number=?3",
		other.history.point.Sequence, time.Now().UnixMilli(), h.number)
	if !slices.Contains(h.posted, to) {
		h.posted = append(h.posted, to)
	}
	return true
}

// Posted returns the chats that the steps of this write have posted to.
func (tx *Tx) Posted() []chat.ID { return slices.Clone(tx.history.posted) }

// PutMail puts mail in the chat's own mailbox. Mail with an id goes back to its
// place. New mail goes last, and is worth another try after a failure.
func (tx *Tx) PutMail(mail chat.Mail) {
	tx.queueChanged()
	h := tx.history
	if mail.ID == 0 {
		mail.ID = h.point.Sequence
		tx.LiftMailHold(chat.HeldByFailure)
	}
	h.exec("REPLACE INTO mail (chat, id, envelope, text) VALUES (?, ?, ?, ?)", h.number, mail.ID, encode(mail.Envelope), []byte(mail.Text))
}

// LiftMailHold lets the chat's mail go out, if that is what holds it.
func (tx *Tx) LiftMailHold(hold chat.MailHold) {
	if tx.Entry().Record.MailHold == hold {
		tx.EditRecord(func(record *chat.Record) { record.MailHold = "" })
	}
}

// TakeMail removes the oldest mail and returns it.
func (tx *Tx) TakeMail() (chat.Mail, bool) {
	h := tx.history
	oldest := h.mail("LIMIT 1")
	if len(oldest) == 0 {
		return chat.Mail{}, false
	}
	h.exec("DELETE FROM mail WHERE chat=? AND id=?", h.number, oldest[0].ID)
	tx.queueChanged()
	return oldest[0], true
}

// HasMail reports whether anything waits in the mailbox.
func (tx *Tx) HasMail() bool {
	return tx.history.get([]any{new(int)}, "SELECT 1 FROM mail WHERE chat=? LIMIT 1", tx.history.number)
}

func (h history) mail(limit string) (all []chat.Mail) {
	var id int64
	var envelope []byte
	var text string
	for range h.each([]any{&id, &envelope, &text}, "SELECT id, envelope, text FROM mail WHERE chat=? ORDER BY id "+limit, h.number) {
		mail := chat.Mail{Envelope: decode[chat.Envelope](envelope), Text: text}
		mail.ID = id
		all = append(all, mail)
	}
	return all
}
