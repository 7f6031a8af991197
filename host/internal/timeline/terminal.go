package timeline

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/journal"
)

// TerminalKey begins the origin's key of a chat that was begun in a terminal, and
// the keys of the items that it gets from there later.
const TerminalKey = "terminal:"

// Adopted returns the session that a chat was begun as in a terminal, or nothing.
func Adopted(record chat.Record) (session string) {
	if record.Origin == nil || !strings.HasPrefix(record.Origin.Key, TerminalKey) {
		return ""
	}
	return record.Origin.Key[len(TerminalKey):]
}

// Tail is the end of a history, from its last turn on.
type Tail struct {
	Turn chat.Item // zero if there is none
	// Provisional are previews of what a terminal has said in a turn that it hasn't ended.
	Provisional []chat.Item
	// Unsent are the messages that wait for Retry.
	Unsent []chat.Position
}

// TailOf returns a history's tail.
func TailOf(tx *journal.Tx) (tail Tail) {
	for at := chat.End; at > 0 && tail.Turn.Kind == ""; {
		page := tx.Page(chat.Range{At: at, Before: 20})
		for _, item := range slices.Backward(page.Items) {
			if item.Kind == chat.KindTurn {
				tail.Turn = item
				break
			}
			if item.State == chat.NotSent {
				tail.Unsent = append(tail.Unsent, item.Position)
			} else if strings.HasPrefix(tx.Key(item.Position), TerminalKey) {
				tail.Provisional = append(tail.Provisional, item)
			}
		}
		at = page.From
	}
	slices.Reverse(tail.Provisional)
	slices.Reverse(tail.Unsent)
	return tail
}
