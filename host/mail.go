package host

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// SendMail stores mail for a chat and returns. It goes out once that chat is
// listed and idle. From is the chat whose agent sends it, or empty for a script.
// Sending a client id again does nothing.
func (h *Host) SendMail(ctx context.Context, from, to chat.ID, clientID, text string) error {
	if err := mailable(text); err != nil {
		return err
	}
	clientID = "mail/" + string(to) + "/" + cmp.Or(clientID, uuid.NewString())
	if from == "" {
		return h.write(ctx, to, func(tx *journal.Tx) error {
			if !tx.Claim(clientID) {
				return nil
			}
			if tx.Entry().Mail >= chat.MaxMail {
				return chat.Refuse(chat.MailboxFull, chat.Facts{Count: chat.MaxMail})
			}
			tx.PutMail(chat.Mail{Text: text})
			return nil
		})
	}
	return h.asAgent(ctx, from, func(tx *journal.Tx) error {
		if !tx.Claim(clientID) {
			return nil
		}
		sender := tx.Entry().Record
		receiver, found := tx.EntryOf(to)
		switch {
		case !found:
			return chat.Refuse(chat.ChatNotFound, chat.Facts{})
		case to == from:
			return chat.Refuse(chat.MailToSelf, chat.Facts{})
		case sender.Spent.Letters >= chat.MaxLetters:
			return chat.Refuse(chat.TooManyLetters, chat.Facts{Count: chat.MaxLetters})
		case receiver.Mail >= chat.MaxMail:
			return chat.Refuse(chat.MailboxFull, chat.Facts{Count: chat.MaxMail})
		}
		tx.EditRecord(func(record *chat.Record) { record.Spent.Letters++ })
		tx.Post(to, chat.Mail{Envelope: timeline.From(sender, receiver.Record), Text: text})
		return nil
	})
}

func mailable(text string) error {
	if len(text) > chat.MaxMailBytes {
		return chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: chat.MaxMailBytes})
	}
	return sendable(chat.Content{Text: text})
}

// asAgent is write for a call of the tools. It is refused unless the chat has
// them now and hasn't been stopped. A limit that it reaches gets a note.
func (h *Host) asAgent(ctx context.Context, id chat.ID, call journal.Step) error {
	return h.do(ctx, id, func(c *conversation) error {
		err := c.commit(func(tx *journal.Tx) error {
			switch record := tx.Entry().Record; {
			case !record.Workers:
				return chat.Refuse(chat.WorkersOff, chat.Facts{})
			case !record.Listed:
				return chat.Refuse(chat.ChatClosed, chat.Facts{})
			case record.MailHold == chat.HeldByStop && !timeline.Follows(tx.Open()):
				return chat.Refuse(chat.StoppedFirst, chat.Facts{})
			}
			return call(tx)
		})
		if refusal := chat.RefusalOf(err); refusal != nil && isLimit(refusal.Reason) && refusal.Reason != c.entry.Record.Spent.Noted {
			c.record(timeline.Note(refusal, time.Now()), editRecord(func(record *chat.Record) { record.Spent.Noted = refusal.Reason }))
		}
		return err
	})
}

func isLimit(reason chat.Reason) bool {
	return reason == chat.TooManyLetters || reason == chat.TooManyWorkers || reason == chat.WorkersTooDeep
}

// promoteMail leaves the mail alone while the chat isn't settled, and when the host
// closes. While all chats are being stopped it holds the mail, whichever stops first.
func (c *conversation) promoteMail(tx *journal.Tx) error {
	switch {
	case !c.loaded || c.host.lifetime.Err() != nil:
	case c.host.stoppingAll.Load() == 0:
		return timeline.PromoteMail(tx)
	case mailDue(tx.Entry()):
		return timeline.HoldMail(tx)
	}
	return nil
}

// retryMail gives mail that a failure held another try.
func retryMail(tx *journal.Tx) error {
	tx.LiftMailHold(chat.HeldByFailure)
	return nil
}

// mailDue reports whether a chat that is not in use has to be opened for its mail.
func mailDue(entry journal.Entry) bool {
	return entry.Mail > 0 && entry.Record.Listed && entry.Record.MailHold != chat.HeldByStop
}

// announceMail has a chat look at mail that another chat's commit has stored.
// If the host closes first, the next start does that.
func (h *Host) announceMail(id chat.ID) {
	h.spawn(func() {
		for journal.Unsaved(h.write(h.lifetime, id, nothing)) && h.pause(storageRetry) {
			continue
		}
	})
}
