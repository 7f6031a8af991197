package host

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/journal"
)

const nameRunes = 60

// Send stores a message and returns. While the chat works it joins the queue, and
// otherwise it goes out once the agent is ready. Sending a client id again does
// nothing. The stored draft is cleared if it is what was sent. The text "/clear" is
// no message: it starts an idle chat over, and keeps its conversation as a closed chat.
func (h *Host) Send(ctx context.Context, id chat.ID, clientID string, content chat.Content) error {
	if err := sendable(content); err != nil {
		return err
	}
	if content.Clears() {
		return h.clear(ctx, id, clientID, content.Text)
	}
	clientID = cmp.Or(clientID, uuid.NewString())
	queueing := sync.OnceValue(func() bool { return h.launcher.Settings().Queueing })
	return h.do(ctx, id, func(c *conversation) error {
		if timeline.Follows(c.live(c.open)) {
			queueing() // read the file here, where no other chat's write waits for it
		}
		return c.enqueue(func(tx *journal.Tx) (message bool, err error) {
			if !tx.Claim(clientID) {
				return false, nil
			}
			content, err := described(tx, content)
			switch entry := tx.Entry(); {
			case err != nil:
				return false, err
			case !entry.Record.Listed:
				return false, chat.Refuse(chat.ChatClosed, chat.Facts{})
			case !timeline.Follows(c.live(tx.Open())) || !queueing(): // an idle chat reads no file
				message = true
				timeline.AddMessage(tx, clientID, content, time.Now())
			case entry.FollowUps >= chat.MaxFollowUps:
				return false, chat.Refuse(chat.QueueFull, chat.Facts{})
			default:
				tx.AddFollowUp(clientID, content)
				timeline.Attend(tx)
			}
			dropDraft(tx, content)
			tx.EditRecord(func(record *chat.Record) { record.Name = cmp.Or(record.Name, oneline.Of(content.Text, nameRunes)) })
			return message, nil
		})
	})
}

func sendable(content chat.Content) error {
	if len(content.Text) > chat.MaxMessage {
		return chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: chat.MaxMessage})
	}
	if strings.TrimSpace(content.Text) == "" && len(content.Images) == 0 {
		return chat.Refuse(chat.MessageEmpty, chat.Facts{})
	}
	return nil
}

// deliverable is sendable for content that can only become a message.
func deliverable(content chat.Content) error {
	if content.Clears() {
		return chat.Refuse(chat.ClearIsNoMessage, chat.Facts{})
	}
	return sendable(content)
}

// Retry sends a message again that was not sent, or never acknowledged.
func (h *Host) Retry(ctx context.Context, id chat.ID, position chat.Position) error {
	return h.do(ctx, id, func(c *conversation) error {
		return c.enqueue(func(tx *journal.Tx) (bool, error) { return true, timeline.Requeue(tx, position, time.Now()) })
	})
}

// enqueue commits a command that may add a message. Each new one retries an owed stop.
func (c *conversation) enqueue(command func(*journal.Tx) (message bool, err error)) error {
	message := false
	err := c.commit(func(tx *journal.Tx) (err error) {
		if message, err = command(tx); message && !tx.Entry().Record.Listed {
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		}
		return err
	})
	if err == nil && message {
		c.retryStop()
	}
	return err
}

// Answer answers a pending card.
func (h *Host) Answer(ctx context.Context, id chat.ID, position chat.Position, answer chat.Answer) error {
	return h.reach(ctx, id, chat.Answering, func(c *conversation) error {
		r := c.run
		if r == nil || !r.ready() {
			return chat.Refuse(chat.CardClosed, chat.Facts{})
		}
		var key string
		err := c.commit(func(tx *journal.Tx) (err error) {
			key, err = r.feed.Answer(tx, position, answer, time.Now())
			return err
		})
		if err == nil {
			c.tell(r, func(ctx context.Context) error { return r.session.Answer(ctx, key, answer) })
		}
		return err
	})
}
