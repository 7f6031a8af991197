package host

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"orca/chat"
	"orca/host/internal/checkout"
	"orca/internal/git"
)

// longestCommitMessage is in bytes.
const longestCommitMessage = 64 << 10

// Changes returns what differs in a chat's working tree, with patches. An empty
// scope is Uncommitted. It stores nothing in the repository.
func (h *Host) Changes(ctx context.Context, id chat.ID, scope chat.Scope) (changes chat.Changes, err error) {
	err = h.attended(ctx, func(ctx context.Context) (err error) {
		changes, err = h.changes(ctx, id, scope)
		return err
	})
	return changes, err
}

func (h *Host) changes(ctx context.Context, id chat.ID, scope chat.Scope) (chat.Changes, error) {
	record, repo, err := h.workingTree(ctx, id)
	if err != nil {
		return chat.Changes{}, err
	}
	h.checkouts.Touch(id)
	standing, err := repo.Standing(ctx)
	if err != nil {
		return chat.Changes{}, err
	}
	repo, discard, err := repo.Scratch(ctx)
	if err != nil {
		return chat.Changes{}, err
	}
	defer discard()
	changes := chat.Changes{Scope: cmp.Or(scope, chat.Uncommitted), Root: repo.Root, Standing: standing}
	if changes.Branch, err = repo.Branch(ctx); err != nil {
		return chat.Changes{}, err
	}
	if changes.Remote, changes.Unpushed, err = repo.Outgoing(ctx, changes.Branch); err != nil {
		return chat.Changes{}, err
	}
	var from git.Tree
	if from, changes.Base, err = repo.Fork(ctx, changes.Branch, checkout.Base(record)); err != nil {
		return chat.Changes{}, err
	}
	var to git.Capture
	switch changes.Scope {
	case chat.WholeBranch:
		to, err = repo.Pending(ctx)
	case chat.Uncommitted:
		if from, err = repo.Head(ctx); err == nil {
			to, err = repo.Pending(ctx)
		}
	case chat.LastTurn:
		from, to.Tree, err = h.lastTurn(ctx, id, repo)
	default:
		err = chat.Refuse(chat.RequestInvalid, chat.Facts{Detail: string(scope)})
	}
	if err == nil {
		changes.Files, changes.Omitted, err = repo.DiffTo(ctx, from, to, true)
	}
	return changes, err
}

// RevertFile makes an uncommitted file as it is in HEAD: a new one is removed,
// and a renamed one goes back. The path is a [chat.ChangedFile]'s. Offer
// [Host.UndoRevert] afterwards.
func (h *Host) RevertFile(ctx context.Context, id chat.ID, path string) error {
	return h.alterTree(ctx, id, func(ctx context.Context, repo git.Repo, tree *alteredTree) error {
		undo, err := repo.Revert(ctx, path)
		if err == nil {
			tree.reverted[path] = undo
		}
		return err
	})
}

// UndoRevert brings back what the last [Host.RevertFile] of that path overwrote.
// It refuses with CannotUndoRevert once the file has changed again, or Orca has restarted.
func (h *Host) UndoRevert(ctx context.Context, id chat.ID, path string) error {
	return h.alterTree(ctx, id, func(ctx context.Context, repo git.Repo, tree *alteredTree) error {
		undo, found := tree.reverted[path]
		if !found {
			return chat.Refuse(chat.CannotUndoRevert, chat.Facts{Path: path})
		}
		err := repo.Unrevert(ctx, undo)
		if err == nil {
			delete(tree.reverted, path)
		}
		return err
	})
}

// Commit commits the uncommitted files at some paths, or with nil all of them,
// with the user's hooks. It returns the commit's whole hash.
func (h *Host) Commit(ctx context.Context, id chat.ID, message string, paths []string) (hash string, err error) {
	switch {
	case strings.TrimSpace(message) == "":
		return "", chat.Refuse(chat.CommitMessageEmpty, chat.Facts{})
	case len(message) > longestCommitMessage:
		return "", chat.Refuse(chat.CommitMessageLong, chat.Facts{Limit: longestCommitMessage})
	}
	err = h.alterTree(ctx, id, func(ctx context.Context, repo git.Repo, _ *alteredTree) (err error) {
		hash, err = repo.Commit(ctx, message, paths)
		return err
	})
	return hash, err
}

// Push sends the branch to the one of the same name on [chat.Changes.Remote]. It never forces.
func (h *Host) Push(ctx context.Context, id chat.ID) error {
	return h.alterTree(ctx, id, func(ctx context.Context, repo git.Repo, _ *alteredTree) error { return repo.Push(ctx) })
}

// alteredTree is a working tree that the user has changed through Orca.
type alteredTree struct {
	busy     chan struct{} // holds one token during a change
	reverted map[string]git.Reverted
}

// alteredTrees has them by their roots. The zero value is ready.
type alteredTrees struct {
	mu     sync.Mutex
	byRoot map[string]*alteredTree
}

func (t *alteredTrees) at(root string) *alteredTree {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byRoot == nil {
		t.byRoot = map[string]*alteredTree{}
	}
	if t.byRoot[root] == nil {
		t.byRoot[root] = &alteredTree{busy: make(chan struct{}, 1), reverted: map[string]git.Reverted{}}
	}
	return t.byRoot[root]
}

// alone runs one change at a time of the working tree with that top.
func (t *alteredTrees) alone(ctx context.Context, root string, alter func(*alteredTree) error) error {
	tree := t.at(git.Real(root))
	select {
	case tree.busy <- struct{}{}:
		defer func() { <-tree.busy }()
		return alter(tree)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (h *Host) alterTree(ctx context.Context, id chat.ID, alter func(context.Context, git.Repo, *alteredTree) error) error {
	if _, err := h.storage.writable(); err != nil {
		return err
	}
	return h.attended(ctx, func(ctx context.Context) error {
		_, repo, err := h.workingTree(ctx, id)
		if err != nil {
			return err
		}
		defer h.checkouts.Touch(id)
		return h.altered.alone(ctx, repo.Root, func(tree *alteredTree) error { return alter(ctx, repo, tree) })
	})
}

func (h *Host) workingTree(ctx context.Context, id chat.ID) (chat.Record, git.Repo, error) {
	j, err := h.storage.journal()
	if err != nil {
		return chat.Record{}, git.Repo{}, err
	}
	entry, err := j.Entry(ctx, id)
	if err != nil {
		return chat.Record{}, git.Repo{}, err
	}
	if worktree := entry.Record.Worktree; worktree != nil && worktree.Owed == chat.CheckOut { // to git, all its files would be deleted
		return entry.Record, git.Repo{}, chat.Refuse(chat.WorktreeUnfinished, chat.Facts{Path: worktree.Root})
	}
	repo, err := h.repo(ctx, entry.Record.Dir)
	return entry.Record, repo, err
}
