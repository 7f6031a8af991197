package timeline

import (
	"slices"

	"orca/chat"
	"orca/journal"
)

// NextSteer returns the message that may go into the running turn now: the oldest
// that is queued, once the agent has the message that began the turn.
func NextSteer(open []chat.Item) (chat.Item, bool) {
	turn, running := OpenTurn(open)
	if !running || Stopping(turn) || slices.ContainsFunc(open, func(item chat.Item) bool { return item.State == chat.Sent && !item.Steers }) {
		return chat.Item{}, false
	}
	return first(open, func(item chat.Item) bool { return item.State == chat.Queued && item.Kind != chat.KindMail })
}

// HandOverSteer marks that message as sent under a prompt's id.
func (a Assembler) HandOverSteer(tx *journal.Tx, id string) (message chat.Item, due bool) {
	if message, due = NextSteer(tx.Open()); due {
		tx.Remove(message.Position)
		message.State, message.Steers = chat.Sent, true
		tx.Add(a.key(id), message)
	}
	return message, due
}

// Steering reports whether a steer has not been answered.
func Steering(open []chat.Item) bool { return slices.ContainsFunc(open, unansweredSteer) }

func unansweredSteer(item chat.Item) bool { return item.Steers && item.State == chat.Sent }

// answerSteer records what became of a steer, even one that was given up on. One
// that the model read moves to where it did.
func (a Assembler) answerSteer(tx *journal.Tx, id string, read bool) {
	message, _ := a.find(tx, id)
	switch {
	case !message.Steers || message.State != chat.Sent && message.State != chat.Unknown:
	case read:
		message.State = chat.Accepted
		tx.MoveToEnd(message)
	default:
		message.State, message.Steers, message.Cause = chat.NotSent, false, a.Named(chat.Refuse(chat.SteerDropped, chat.Facts{}))
		tx.Revise(message)
	}
}
