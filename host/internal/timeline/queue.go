package timeline

import (
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// Busy reports whether a turn runs or a message is on its way.
func Busy(open []chat.Item) bool {
	return slices.ContainsFunc(open, func(item chat.Item) bool { return item.Kind == chat.KindTurn || item.Prompts() })
}

// Follows reports whether what is sent now is a follow-up. After Stop it is not.
func Follows(open []chat.Item) bool {
	turn, running := OpenTurn(open)
	return Busy(open) && (!running || !Stopping(turn))
}

// Promote makes the next follow-up a message if its turn has come. It ends
// every transaction, so no reader sees a chat idle between two follow-ups.
func Promote(tx *journal.Tx) error {
	if id, due := tx.NextFollowUp(); due && !Busy(tx.Open()) {
		return Release(tx, id, time.Now())
	}
	return nil
}

// Release makes a follow-up a message, whatever its place in the queue.
func Release(tx *journal.Tx, id int64, at time.Time) error {
	taken, found := tx.TakeFollowUp(id)
	if !found {
		return chat.Refuse(chat.FollowUpGone, chat.Facts{})
	}
	AddMessage(tx, taken.ClientID, taken.Content, at)
	return nil
}

// Hold pauses the queue until the user resumes it.
func Hold(tx *journal.Tx) error {
	if tx.SetPaused(true); tx.Entry().Paused {
		tx.EditRecord(func(record *chat.Record) { record.UserPaused = true })
	}
	return nil
}

// pause pauses the queue for a cause that may pass. One that the user paused stays held.
func pause(tx *journal.Tx) {
	if entry := tx.Entry(); !entry.Paused && entry.Record.UserPaused {
		tx.EditRecord(func(record *chat.Record) { record.UserPaused = false })
	}
	tx.SetPaused(true)
}
