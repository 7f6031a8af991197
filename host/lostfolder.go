package host

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/internal/git"
	"orca/journal"
)

// checkFolder keeps messages from a process whose folder has gone. If another
// folder has its place, a new process takes them once the turn has ended.
func (c *conversation) checkFolder(r *run) {
	_, due := timeline.Next(c.open)
	if _, steers := timeline.NextSteer(c.open); !due && !steers {
		return
	}
	dir, _, err := findFolder(c.entry.Record.Dir)
	if err != nil {
		r.spent.Store(true)
		c.record(timeline.Withdraw(chat.RefusalOf(err)))
	} else if now, err := os.Stat(dir); err == nil && r.prompted && r.folder != nil && !os.SameFile(r.folder, now) {
		r.spent.Store(true)
	}
}

// lost reports whether git made a worktree, and its folder has gone since.
func lost(worktree *chat.Worktree) bool {
	if worktree == nil || worktree.Owed == chat.CheckOut {
		return false
	}
	_, err := os.Lstat(worktree.Root)
	return errors.Is(err, fs.ErrNotExist)
}

// dropLost has git forget a worktree whose folder is gone, if it is Orca's, and reports whether it did.
func (h *Host) dropLost(ctx context.Context, repo git.Repo, root string) bool {
	j, err := h.storage.writable()
	if err != nil {
		return false
	}
	own, _ := j.OwnWorktrees(ctx) // in doubt, it is not
	return own[root].Project != "" && repo.ForgetLost(ctx, root) == nil && j.ForgetWorktree(root) == nil
}

// oweAgain has a chat whose worktree is lost owe every step of making one on the same branch.
func (h *Host) oweAgain(ctx context.Context, record chat.Record) error {
	worktree := *record.Worktree
	found, err := h.Repository(ctx, record.Project)
	if err != nil {
		return err
	}
	for _, tree := range found.Trees {
		if tree.Root == worktree.Root {
			worktree.Branch = tree.Branch // the agent may have switched
		}
	}
	if worktree.Branch == "" { // only git's record of it may hold its commits
		return chat.Refuse(chat.FolderMissing, chat.Facts{Path: worktree.Root})
	}
	base, err := h.planBranch(ctx, record, worktree.Branch, "")
	if err != nil {
		return err
	}
	if worktree.Base == "" {
		worktree.Base = base
	}
	inside, stem := subfolder(record), h.worktreeStem(record.Project, worktree.Branch)
	if filepath.Dir(worktree.Root) == filepath.Dir(stem) { // an agent may find its session by its folder
		stem = worktree.Root
	}
	return h.changeStart(ctx, record.ID, func(tx *journal.Tx) error {
		if now := tx.Entry().Record; now.Dir != record.Dir || !lost(now.Worktree) {
			return nil
		}
		worktree.Root, worktree.Owed = claimRoot(tx, stem, record.Project, worktree.Base), chat.CheckOut
		tx.EditRecord(func(record *chat.Record) {
			record.Dir, record.Worktree = filepath.Join(worktree.Root, inside), new(worktree)
		})
		return nil
	})
}
