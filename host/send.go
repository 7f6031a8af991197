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

// Send stores a message and returns; it goes out once the agent is ready and
// no turn runs. Sending a client id again does nothing. The stored draft is
// cleared if it is this text.
func (h *Host) Send(ctx context.Context, id chat.ID, clientID, text string) error {
	if len(text) > MaxMessage {
		return chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: MaxMessage})
	}
	if strings.TrimSpace(text) == "" {
		return chat.Refuse(chat.MessageEmpty, chat.Facts{})
	}
	clientID = cmp.Or(clientID, uuid.NewString())
	return h.enqueue(ctx, id, func(tx *journal.Tx) (bool, error) {
		if !timeline.Queue(tx, clientID, text, time.Now()) {
			return false, nil
		}
		if tx.Draft() == text {
			tx.SetDraft("")
		}
		tx.EditRecord(func(record *chat.Record) { record.Name = cmp.Or(record.Name, status.Line(text, nameRunes)) })
		return true, nil
	})
}

// Retry sends a message again that was not sent, or never acknowledged.
func (h *Host) Retry(ctx context.Context, id chat.ID, position chat.Position) error {
	return h.enqueue(ctx, id, func(tx *journal.Tx) (bool, error) {
		return true, timeline.Requeue(tx, position, time.Now())
	})
}

func (h *Host) enqueue(ctx context.Context, id chat.ID, queue func(*journal.Tx) (added bool, err error)) error {
	return h.do(ctx, id, func(c *conversation) error {
		added := false
		err := c.commit(func(tx *journal.Tx) (err error) {
			if added, err = queue(tx); added && !tx.Entry().Record.Listed {
				return chat.Refuse(chat.ChatClosed, chat.Facts{})
			}
			return err
		})
		if err == nil && added && c.run != nil {
			c.run.retryOwedStop()
		}
		return err
	})
}

// Answer answers a pending card.
func (h *Host) Answer(ctx context.Context, id chat.ID, position chat.Position, answer chat.Answer) error {
	return h.do(ctx, id, func(c *conversation) error {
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
	case r.owed:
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
		return session.Prompt(ctx, uuid.NewString(), text)
	})
}
