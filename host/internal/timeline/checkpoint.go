package timeline

import (
	"path/filepath"
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// Recent is how many items from the end of a history are searched for what concerns checkpoints.
const Recent = 100

// mostFiles is how many files a turn's closing line can list. With more, the agent's own account stands.
const mostFiles = 1000

// LastTurn returns the running turn, or else the last among the items that end a history.
func LastTurn(open, tail []chat.Item) (chat.Item, bool) {
	if turn, running := OpenTurn(open); running {
		return turn, true
	}
	return last(tail, func(item chat.Item) bool { return item.Kind == chat.KindTurn })
}

// NoteNoCheckpoint says why a turn has no checkpoint, unless that was said since the last that had one.
func NoteNoCheckpoint(tx *journal.Tx, cause *chat.Refusal, at time.Time) {
	failures := []chat.Reason{chat.CheckpointSlow, chat.CheckpointFailed, chat.CheckpointCrowded, chat.GitUntrusted}
	said, _ := last(tx.Last(Recent), func(item chat.Item) bool {
		return item.Checkpoint != 0 || item.Cause != nil && slices.Contains(failures, item.Cause.Reason)
	})
	if said.Kind != chat.KindNote || said.Checkpoint != 0 {
		_ = Note(cause, at)(tx) // which can't fail
	}
}

// CountFiles has a turn that has ended list what git saw change while it ran, in the
// tree at root, whose links lead to resolved. Of the agent's own account it keeps the
// files that git didn't list, such as ignored ones.
func CountFiles(tx *journal.Tx, running chat.Item, root, resolved string, changed []chat.ChangedFile) {
	ended, found := first(tx.Last(Recent), func(item chat.Item) bool {
		return item.Kind == chat.KindTurn && !item.Open() && item.Position > running.Position && item.Began.Equal(running.Began)
	})
	if !found || len(changed) == 0 || len(changed) > mostFiles {
		return
	}
	dir, seen := tx.Entry().Record.Dir, map[string]bool{}
	var files []chat.Change
	for _, file := range changed {
		for _, top := range []string{root, resolved} {
			seen[filepath.Join(top, file.Path)], seen[filepath.Join(top, file.From)] = true, true
		}
		files = append(files, chat.Change{Path: filepath.Join(root, file.Path), Added: file.Added, Removed: file.Removed})
	}
	turn := turnOf(ended)
	for _, told := range turn.Files {
		if !seen[filepath.Clean(told.Path)] && !seen[filepath.Join(dir, told.Path)] {
			files = append(files, told)
		}
	}
	turn.Files = files
	ended.Turn = &turn
	tx.Revise(ended)
}

func last(items []chat.Item, match func(chat.Item) bool) (chat.Item, bool) {
	for _, item := range slices.Backward(items) {
		if match(item) {
			return item, true
		}
	}
	return chat.Item{}, false
}
