package timeline

import (
	"time"

	"orca/chat"
	"orca/journal"
)

// AddMessage stores a message that goes out as soon as no turn runs. It
// takes the place of one that was to be sent later.
func AddMessage(tx *journal.Tx, clientID string, content chat.Content, at time.Time) {
	tx.EditRecord(func(record *chat.Record) { record.Later = nil })
	Attend(tx)
	tx.Add("", chat.Item{Kind: chat.KindMessage, State: chat.Queued, Began: at, Text: content.Text, Images: content.Images, ClientID: clientID})
}

// Requeue queues a message again that was not sent or never acknowledged.
func Requeue(tx *journal.Tx, position chat.Position, at time.Time) error {
	item, found := tx.Item(position)
	if !found || item.State != chat.NotSent && item.State != chat.Unknown {
		return chat.Refuse(chat.ItemNotFound, chat.Facts{})
	}
	item.State, item.Cause, item.Began, item.Ended, item.Steers = chat.Queued, nil, at, time.Time{}, false
	tx.EditRecord(func(record *chat.Record) { record.Later = nil })
	Attend(tx)
	tx.MoveToEnd(item)
	return nil
}

// Next returns the message that goes out now: the oldest that is queued, once
// no turn runs and none may yet be opened by a steer.
func Next(open []chat.Item) (chat.Item, bool) {
	if _, running := OpenTurn(open); running || Steering(open) {
		return chat.Item{}, false
	}
	return first(open, func(item chat.Item) bool { return item.State == chat.Queued })
}

// HandOver marks the next message as sent and starts its turn. A message that
// waited moves to the end, which is where the agent got it.
func HandOver(tx *journal.Tx, checkpoint int64, at time.Time) (message chat.Item, due bool) {
	if message, due = Next(tx.Open()); !due {
		return message, false
	}
	message.State, message.Checkpoint = chat.Sent, checkpoint
	if last := tx.Last(1); len(last) == 1 && last[0].Position == message.Position {
		tx.Revise(message)
	} else {
		tx.MoveToEnd(message)
	}
	startTurn(tx, at)
	return message, true
}

// Withdraw marks every message that was not handed over as not sent, and
// pauses the queue. Mail goes back to the mailbox.
func Withdraw(cause *chat.Refusal) journal.Step {
	return func(tx *journal.Tx) error {
		pause(tx)
		withdrawMail(tx, cause)
		for _, item := range tx.Open() {
			if item.State == chat.Queued {
				item.State, item.Cause = chat.NotSent, cause
				tx.Revise(item)
			}
		}
		return nil
	}
}

func accept(tx *journal.Tx) error {
	for _, item := range tx.Open() {
		if item.State == chat.Sent && !item.Steers {
			item.State = chat.Accepted
			tx.Revise(item)
		}
	}
	return nil
}

// NeverStarted reports whether a turn failed for a cause that keeps its agent
// from working at all, such as being signed out. Some agents say so only once
// they have a prompt.
func NeverStarted(cause *chat.Refusal) bool { return cause != nil && cause.Code == chat.CodeStart }

// bounce turns a turn that never started into its message not being sent, so
// that the message can be retried.
func bounce(tx *journal.Tx) error {
	last := tx.Last(2)
	if len(last) < 2 {
		return nil
	}
	message, turn := last[0], last[1]
	if message.State != chat.Accepted || turn.Kind != chat.KindTurn || turn.Cause == nil {
		return nil
	}
	tx.Remove(turn.Position)
	if message.Kind == chat.KindMail {
		returnMail(tx, message)
		holdAfterFailure(tx)
		noteReturn(tx, message, turn.Cause, turn.Ended)
		return nil
	}
	message.State, message.Cause = chat.NotSent, turn.Cause
	tx.Revise(message)
	return nil
}

// Note ends the history with a note of the host's own.
func Note(cause *chat.Refusal, at time.Time) journal.Step {
	return func(tx *journal.Tx) error {
		tx.Add("", chat.Item{Kind: chat.KindNote, State: chat.Done, Began: at, Cause: cause})
		return nil
	}
}
