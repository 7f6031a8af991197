package timeline

import (
	"fmt"
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// RestoreTarget returns the message or the restore's note at a position, and the
// chat's checkpoints from its own on. [chat.End] stands for the last restore.
func RestoreTarget(tx *journal.Tx, position chat.Position) (target chat.Item, since []journal.Checkpoint, err error) {
	target, found := tx.Item(position)
	switch {
	case !tx.Entry().Record.Listed:
		return target, nil, chat.Refuse(chat.ChatClosed, chat.Facts{})
	case position == chat.End:
		for _, c := range tx.Checkpoints(0) {
			if c.Restore {
				target.Checkpoint = c.Number
			}
		}
		if target.Checkpoint == 0 {
			return target, nil, chat.Refuse(chat.NoRestore, chat.Facts{})
		}
	case !found || target.Kind != chat.KindMessage && target.Checkpoint == 0 || target.Steers:
		return target, nil, chat.Refuse(chat.ItemNotFound, chat.Facts{})
	}
	if since = tx.Checkpoints(target.Checkpoint); len(since) == 0 || since[0].Number != target.Checkpoint {
		return target, nil, chat.Refuse(chat.NoCheckpoint, chat.Facts{})
	}
	return target, since, nil
}

// BeginRestore stores the files as they are, under a note that stays open until EndRestore.
func BeginRestore(tx *journal.Tx, way journal.Checkpoint, at time.Time) chat.Item {
	note := chat.Item{Kind: chat.KindNote, State: chat.Running, Began: at, Cause: chat.Refuse(chat.RestoringFiles, chat.Facts{}), Checkpoint: tx.AddCheckpoint(way)}
	note.Position = tx.Add("", note)
	return note
}

// EndRestore has a restore's note say how it went.
func EndRestore(note chat.Item, outcome *chat.Refusal, after journal.Trees, at time.Time) journal.Step {
	note.State, note.Cause, note.Ended = chat.Done, outcome, at
	return func(tx *journal.Tx) error {
		tx.EditCheckpoint(note.Checkpoint, func(c *journal.Checkpoint) { c.After = after })
		if moved, found := last(tx.Last(Recent), func(item chat.Item) bool { return item.Checkpoint == note.Checkpoint }); found {
			note.Position = moved.Position
		}
		tx.Revise(note)
		return nil
	}
}

// Cut deletes a history from a position on, but for the note of its last restore:
// the files stay as that left them, and the note is the way to undo it.
func Cut(tx *journal.Tx, from chat.Position) {
	if !tx.Restored() {
		tx.Cut(from)
		return
	}
	going := tx.Page(chat.Range{At: from, After: Recent})
	if going.To != chat.End {
		going.Items = tx.Last(Recent)
	}
	note, found := last(going.Items, tellsOfRestore)
	if tx.Cut(from); found && note.Position >= from {
		tx.Add("", note)
	}
}

func tellsOfRestore(item chat.Item) bool { return item.Kind == chat.KindNote && item.Checkpoint != 0 }

// RestoreNews returns the words that tell an agent of the restores since the last
// message that it took, or "" if there were none. A command carries no news.
func RestoreNews(tx *journal.Tx, isCommand func(text string) bool) string {
	if !tx.Restored() {
		return ""
	}
	var paths []string
	for _, item := range slices.Backward(tx.Last(Recent)) {
		if item.State == chat.Accepted && !item.Steers && !isCommand(item.Text) {
			break
		}
		if !tellsOfRestore(item) {
			continue
		}
		if since := tx.Checkpoints(item.Checkpoint); len(since) > 0 && since[0].Number == item.Checkpoint {
			paths = append(paths, since[0].News...)
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return fmt.Sprintf("\n\n[From Orca: since your last turn, the user has restored files of this working tree from a checkpoint. "+
		"Changes that you remember making may be gone, so read these again before you rely on them: %q]", slices.Compact(slices.Sorted(slices.Values(paths))))
}
