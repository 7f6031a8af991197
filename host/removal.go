package host

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"orca/chat"
	"orca/internal/git"
)

// Removal returns what would go with a worktree that Orca made.
func (h *Host) Removal(ctx context.Context, root string) (removal chat.Removal, err error) {
	err = h.attended(ctx, func(ctx context.Context) (err error) {
		_, removal, err = h.removal(ctx, git.Real(root))
		return err
	})
	return removal, err
}

func (h *Host) removal(ctx context.Context, root string) (repo git.Repo, removal chat.Removal, err error) {
	repo, tree, err := h.ownWorktree(ctx, root)
	if err == nil {
		removal, err = repo.Removal(ctx, tree)
	}
	if err != nil {
		return repo, chat.Removal{}, err
	}
	chats, err := h.List(ctx, false)
	removal.WorkingTree = workingTree(tree, true, chats)
	seal := sha256.Sum256(fmt.Append(nil, removal.Seal, slices.Sorted(slices.Values(removal.Chats))))
	removal.Seal = hex.EncodeToString(seal[:])
	return repo, removal, err
}

// ownWorktree refuses any but a worktree that is Orca's and holds no other.
func (h *Host) ownWorktree(ctx context.Context, root string) (repo git.Repo, tree git.Worktree, err error) {
	j, err := h.storage.journal()
	if err != nil {
		return repo, tree, err
	}
	own, err := j.OwnWorktrees(ctx)
	if err != nil {
		return repo, tree, err
	}
	foreign := chat.Refuse(chat.WorktreeForeign, chat.Facts{Path: root})
	if own[root].Project == "" {
		return repo, tree, foreign
	}
	var trees []git.Worktree
	if repo, err = h.project(ctx, own[root].Project); err == nil {
		trees, err = repo.Worktrees(ctx)
	}
	if err != nil {
		return repo, tree, err
	}
	tree, listed := treeAt(trees, root)
	if !listed {
		return repo, tree, foreign
	}
	for _, other := range trees {
		if _, err := os.Stat(other.Root); err == nil && strings.HasPrefix(other.Root, root+string(filepath.Separator)) {
			return repo, tree, chat.Refuse(chat.WorktreeHoldsAnother, chat.Facts{Path: other.Root})
		}
	}
	return repo, tree, nil
}

// RemoveWorktree deletes a worktree that Orca made, if what would go with it is
// still what the [chat.Removal] with that seal said. It refuses while a chat
// works there, waits for a commit or a push, and ends idle agents
// first. The branch and the chats stay.
func (h *Host) RemoveWorktree(ctx context.Context, root, seal string) error {
	root = git.Real(root)
	return h.attended(ctx, func(ctx context.Context) error {
		if _, _, err := h.ownWorktree(ctx, root); err != nil {
			return err
		}
		return h.altered.alone(ctx, root, func(*alteredTree) error { return h.removeWorktree(ctx, root, seal) })
	})
}

func (h *Host) removeWorktree(ctx context.Context, root, seal string) error {
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	h.removals.begin(root)
	defer h.removals.end(root)
	for _, c := range h.inUse() {
		if err := h.vacate(ctx, c.id, root); err != nil && chat.RefusalOf(err).Reason != chat.ChatNotFound {
			return err
		}
	}
	repo, removal, err := h.removal(ctx, root)
	switch {
	case err != nil:
		return err
	case removal.Seal != seal:
		return chat.Refuse(chat.WorktreeChanged, chat.Facts{Path: root})
	}
	if err := repo.RemoveWorktree(context.WithoutCancel(ctx), root); err != nil { // half of it is of no use
		return err
	}
	h.checkouts.RefreshTree(root)
	return j.ForgetWorktree(root)
}

// vacate returns once a chat has no process in a worktree.
func (h *Host) vacate(ctx context.Context, id chat.ID, root string) error {
	var ended <-chan struct{}
	err := h.do(ctx, id, func(c *conversation) error {
		if !runsIn(c.entry.Record, root) {
			return nil
		}
		if c.flush(); len(c.open) > 0 {
			return chat.Refuse(chat.WorktreeBusy, chat.Facts{Path: root})
		}
		if c.run != nil {
			ended = c.run.decided
			c.stopRun(c.run, chat.TasksEnded)
			c.retryStop()
		}
		return nil
	})
	if err != nil || ended == nil {
		return err
	}
	return h.doAfter(ctx, id, ended, chat.Deleting, func(*conversation) error { return nil })
}

// removals are the worktrees that are being removed, in which no agent may start.
type removals struct{ roots sync.Map }

func (r *removals) begin(root string) { r.roots.Store(root, true) }

func (r *removals) end(root string) { r.roots.Delete(root) }

func (r *removals) check(record chat.Record) error {
	for root := range r.roots.Range {
		if runsIn(record, root.(string)) {
			return chat.Refuse(chat.FolderMissing, chat.Facts{Path: record.Dir})
		}
	}
	return nil
}
