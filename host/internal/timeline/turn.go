package timeline

import (
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// OpenTurn returns the running turn among a chat's open items.
func OpenTurn(open []chat.Item) (chat.Item, bool) {
	return first(open, func(item chat.Item) bool { return item.Kind == chat.KindTurn })
}

// Stopping reports whether Stop was pressed during a running turn.
func Stopping(turn chat.Item) bool { return turnOf(turn).Verdict == chat.Stopped }

// Stop marks the running turn, if any, as stopped by the user, and cancels
// every card and a message set for later. The turn itself ends when the agent
// says so, or is gone.
func Stop(at time.Time) journal.Step {
	return func(tx *journal.Tx) error {
		for _, item := range tx.Open() {
			switch {
			case item.State == chat.Pending:
				cancelCard(tx, item, at)
			case item.Kind == chat.KindTurn && !Stopping(item):
				turn := turnOf(item)
				turn.Verdict = chat.Stopped
				item.Turn = &turn
				tx.Revise(item)
				if tx.Entry().Record.Later != nil {
					tx.EditRecord(func(record *chat.Record) { record.Later = nil })
				}
			}
		}
		return nil
	}
}

func startTurn(tx *journal.Tx, at time.Time) {
	if _, running := OpenTurn(tx.Open()); !running {
		tx.Add("", chat.Item{Kind: chat.KindTurn, State: chat.Running, Began: at, Turn: &chat.Turn{}})
	}
}

// countChanges adds a finished edit to the running turn's files.
func countChanges(tx *journal.Tx, changes []chat.Change) {
	item, running := OpenTurn(tx.Open())
	if !running {
		return
	}
	turn := turnOf(item)
	turn.Files = Counted(turn.Files, changes)
	item.Turn = &turn
	tx.Revise(item)
}

// Counted adds changes to a turn's files.
func Counted(files, changes []chat.Change) []chat.Change {
	for _, change := range changes {
		i := slices.IndexFunc(files, func(file chat.Change) bool { return file.Path == change.Path })
		if i < 0 {
			i, files = len(files), append(files, chat.Change{Path: change.Path})
		}
		files[i].Added += change.Added
		files[i].Removed += change.Removed
	}
	return files
}

func turnOf(item chat.Item) chat.Turn {
	if item.Turn == nil {
		return chat.Turn{}
	}
	return *item.Turn
}

func first(items []chat.Item, match func(chat.Item) bool) (chat.Item, bool) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i], true
	}
	return chat.Item{}, false
}
