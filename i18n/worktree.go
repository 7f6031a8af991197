package i18n

import (
	"slices"
	"strings"

	"orca/chat"
)

// WorkingTree says in a few words what a working tree is, and who uses it.
func (w *Words) WorkingTree(tree chat.WorkingTree) string {
	var parts []string
	if tree.Main {
		parts = append(parts, w.Text("worktree.main"))
	} else if tree.Own {
		parts = append(parts, w.Text("worktree.own"))
	}
	if tree.Missing {
		parts = append(parts, w.Text("worktree.missing"))
	}
	if len(tree.Chats) > 0 {
		parts = append(parts, w.Count("worktree.chats", len(tree.Chats)))
	}
	return strings.Join(parts, " · ")
}

// Loss is one kind of thing that goes with a worktree.
type Loss struct {
	Heading string
	Names   []string // which end in "…" if there are more
	Stays   bool     // it is not deleted
}

// Losses words a removal: first all that is deleted, and then what stays.
func (w *Words) Losses(removal chat.Removal, name func(chat.ID) string) (losses []Loss) {
	add := func(key string, sample chat.Sample, stays bool) {
		if sample.Count > len(sample.First) {
			sample.First = append(slices.Clip(sample.First), "…")
		}
		if sample.Count > 0 {
			losses = append(losses, Loss{w.Count(key, sample.Count), sample.First, stays})
		}
	}
	add("worktree.edited", removal.Edited, false)
	add("worktree.untracked", removal.Untracked, false)
	add("worktree.ignored", removal.Ignored, false)
	if removal.Submodules {
		losses = append(losses, Loss{Heading: w.Text("worktree.submodules")})
	}
	if removal.Branch == "" {
		add("worktree.commitsLost", removal.Commits, false)
	} else {
		add("worktree.commitsKept", removal.Commits, true)
	}
	chats := chat.Sample{Count: len(removal.Chats)}
	for _, id := range removal.Chats {
		chats.First = append(chats.First, name(id))
	}
	add("worktree.stranded", chats, true)
	return losses
}
