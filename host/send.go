package host

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/status"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/journal"
)

// MaxMessage is the size of the longest message, in bytes.
const MaxMessage = 16 << 20

const nameRunes = 60

// Send stores a text and returns. While the chat works it joins the queue, and
// otherwise it goes out once the agent is ready. Sending a client id again does
// nothing. The stored draft is cleared if it is this text.
func (h *Host) Send(ctx context.Context, id chat.ID, clientID, text string) error {
	if err := sendable(text); err != nil {
		return err
	}
	clientID = cmp.Or(clientID, uuid.NewString())
	queueing := h.launcher.Settings().Queueing
	return h.do(ctx, id, func(c *conversation) error {
		return c.enqueue(func(tx *journal.Tx) (message bool, err error) {
			if !tx.Claim(clientID) {
				return false, nil
			}
			switch entry := tx.Entry(); {
			case !entry.Record.Listed:
				return false, chat.Refuse(chat.ChatClosed, chat.Facts{})
			case !queueing || !timeline.Follows(c.live(tx.Open())):
				message = true
				timeline.AddMessage(tx, clientID, text, time.Now())
			case entry.FollowUps >= chat.MaxFollowUps:
				return false, chat.Refuse(chat.QueueFull, chat.Facts{})
			default:
				tx.AddFollowUp(clientID, text)
			}
			if tx.Draft() == text {
				tx.SetDraft("")
			}
			tx.EditRecord(func(record *chat.Record) { record.Name = cmp.Or(record.Name, status.Line(text, nameRunes)) })
			return message, nil
		})
	})
}

func sendable(text string) error {
	if len(text) > MaxMessage {
		return chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: MaxMessage})
	}
	if strings.TrimSpace(text) == "" {
		return chat.Refuse(chat.MessageEmpty, chat.Facts{})
	}
	return nil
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
			c.tell(r, func(ctx context.Context, session agent.Session) error { return session.Answer(ctx, key, answer) })
		}
		return err
	})
}

// advance does what delivery needs next. It follows every job.
func (c *conversation) advance() {
	if !c.loaded || c.stall != nil || c.host.lifetime.Err() != nil {
		return
	}
	r := c.run
	if _, running := timeline.OpenTurn(c.open); r != nil && !running && r.spent.Load() {
		r.end(chat.Stopped, nil)
	}
	if _, due := timeline.Next(c.open); !due {
		return
	}
	switch {
	case r == nil:
		c.startRun()
	case r.ready():
		c.handOver(r)
	case r.owed && !r.retrying:
		c.noteOwedStop(r)
	}
}

// handOver commits that the message was sent before it sends it, so that a
// crash between the two can lose an acknowledgement but never send twice.
func (c *conversation) handOver(r *run) {
	var text string
	var due bool
	if c.commit(func(tx *journal.Tx) error {
		text, due = timeline.HandOver(tx, time.Now())
		return nil
	}) != nil || !due {
		return
	}
	r.prompted = true
	c.tell(r, func(ctx context.Context, session agent.Session) error {
		return session.Prompt(ctx, agent.Prompt{ID: uuid.NewString(), Text: text})
	})
}
