package timeline

import (
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// lookBack is how many items may lie between a message and the last anchor before it.
const lookBack = 1000

// Memory is a session of an agent's, up to an anchor. The zero Memory is a new session.
type Memory struct{ Session, Anchor string }

// Restore has a chat's next start remember just this.
func (m Memory) Restore(record *chat.Record) {
	record.Session, record.Until, record.Goal = m.Session, m.Anchor, nil
	record.Usage.ContextUsed = 0
	if m.Session == "" {
		record.CostOffset = record.Usage.CostUSD
	}
}

// MemoryBefore returns what the agent knew once the last turn before a position
// had ended. That isn't known if the agent has replied and never named an anchor.
func MemoryBefore(tx *journal.Tx, position chat.Position) (memory Memory, known bool) {
	if position == chat.End {
		position = FinishedBefore(tx)
	}
	replied, count := false, 2 // the anchor is nearly always just before
	for seen := 0; position > 0 && seen < lookBack; {
		page := tx.Page(chat.Range{At: position, Before: count})
		for _, item := range slices.Backward(page.Items) {
			switch turn := turnOf(item); {
			case turn.Anchor != "":
				return Memory{turn.Session, turn.Anchor}, true
			case item.Cause != nil && item.Cause.Reason == chat.FreshSession:
				return Memory{}, !replied
			}
			replied = replied || item.Kind == chat.KindReply || item.Kind == chat.KindTool
		}
		position, seen, count = page.From, seen+len(page.Items), 20
	}
	return Memory{}, position == 0 && !replied
}

// FinishedBefore returns the position that ends a history's finished turns.
func FinishedBefore(tx *journal.Tx) chat.Position {
	open := tx.Open()
	busy, found := first(open, func(item chat.Item) bool { return item.Kind == chat.KindTurn || item.Prompts() })
	if Adopted(tx.Entry().Record) != "" {
		if provisional := TailOf(tx).Provisional; len(provisional) > 0 {
			return provisional[0].Position
		}
	}
	if !found {
		return chat.Position(tx.Entry().Point.Sequence + 1)
	}
	if before := tx.Page(chat.Range{At: busy.Position, Before: 1}).Items; busy.Kind == chat.KindTurn && len(before) == 1 && before[0].State == chat.Accepted {
		return before[0].Position // the message that began it
	}
	return busy.Position
}

// ListFork lists a copied history as a chat of its own, in which nothing runs.
func ListFork(at time.Time) journal.Step {
	return func(tx *journal.Tx) error {
		tx.Cut(chat.End) // which cuts nothing, and counts as its first write
		tx.EditRecord(func(record *chat.Record) { record.Listed = true })
		return Settle(Evidence{Verdict: chat.Stopped, At: at, ProcessEnded: true})(tx)
	}
}

// anchor names the point that the running turn has reached.
func anchor(name string) journal.Step {
	return func(tx *journal.Tx) error {
		if item, running := OpenTurn(tx.Open()); running && name != "" {
			turn := turnOf(item)
			turn.Anchor, turn.Session = name, tx.Entry().Record.Session
			item.Turn = &turn
			tx.Revise(item)
		}
		return nil
	}
}
