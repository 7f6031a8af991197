package host

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/internal/git"
	"orca/journal"
)

const (
	// checkpointLimit is how long git may take over one checkpoint, and so hold up a message.
	checkpointLimit = 10 * time.Second
	// After mostSlow checkpoints in a row have run out of time, a chat takes none for slowRest.
	mostSlow, slowRest = 2, 10 * time.Minute
	// holdRetry is the pause before a ref that git couldn't write is tried again.
	holdRetry = 5 * time.Minute
)

// checkpoints is what the chats of a host share for recording working trees.
type checkpoints struct {
	take func(git.Repo, context.Context, git.Checkpoint) (git.Checkpoint, error)
	occupancy

	// refs runs the jobs that bring refs in line with the journal, and owns failed.
	refs    lane
	refsDue atomic.Bool
	failed  map[string]time.Time // by holder and repository
}

func storedTrees(c git.Checkpoint) journal.Trees {
	return journal.Trees{Whole: string(c.Whole), Files: string(c.Files)}
}

func gitTrees(t journal.Trees) git.Checkpoint {
	return git.Checkpoint{Whole: git.Tree(t.Whole), Files: git.Tree(t.Files)}
}

// lastTurn returns the working tree before and after a chat's last turn. While
// that runs, or if its end was never recorded, the second is the tree as it is now.
func (h *Host) lastTurn(ctx context.Context, id chat.ID, repo git.Repo) (from, to git.Tree, err error) {
	j, err := h.storage.journal()
	if err != nil {
		return "", "", err
	}
	update, err := j.Read(ctx, id, chat.Point{}, nil, chat.Range{At: chat.End, Before: timeline.Recent})
	if err != nil {
		return "", "", err
	}
	all, err := j.Checkpoints(ctx, id)
	if err != nil {
		return "", "", err
	}
	turn, found := timeline.LastTurn(update.Open, update.Page.Items)
	if !found {
		return "", "", chat.Refuse(chat.NoTurnYet, chat.Facts{})
	}
	root := treeOf(repo.Root)
	for _, c := range slices.Backward(all) {
		if c.Restore || c.Root != root || !c.Began.Equal(turn.Began) {
			continue
		}
		if to = git.Tree(c.After.Files); to == "" {
			to, err = repo.Snapshot(ctx)
		}
		return git.Tree(c.Before.Files), to, err
	}
	return "", "", chat.Refuse(chat.NoCheckpoint, chat.Facts{})
}

// holdCheckpoints has every repository keep the checkpoints that the journal
// names, and no others. The journal is always written first and remembers what
// git has yet to be told, so a crash at any point is made good at the next start.
func (h *Host) holdCheckpoints() {
	k := &h.checkpoints
	if k.refsDue.Swap(true) {
		return
	}
	h.spawn(func() {
		done := make(chan struct{})
		k.refs.post(func() {
			defer close(done)
			k.refsDue.Store(false)
			if err := try(h.updateRefs); err != nil && h.lifetime.Err() == nil {
				slog.Warn("checkpoints' refs are behind", "reason", chat.RefusalOf(err).Reason)
			}
		})
		<-done
	})
}

func (h *Host) updateRefs() error {
	j, err := h.storage.journal()
	if err != nil || j.Frozen() != nil {
		return err
	}
	stale, err := j.StaleHoldings(h.lifetime)
	for _, holding := range stale {
		key := holding.Holder + holding.Repository
		if at, failed := h.checkpoints.failed[key]; failed && time.Since(at) < holdRetry && len(holding.Checkpoints) > 0 {
			continue
		}
		if failure := h.updateRef(j, holding); failure != nil {
			h.checkpoints.failed[key], err = time.Now(), errors.Join(err, failure)
		}
	}
	return err
}

func (h *Host) updateRef(j *journal.Journal, holding journal.Holding) error {
	var trees []git.Tree
	for _, c := range holding.Checkpoints {
		if trees = append(trees, git.Tree(c.Before.Whole)); c.After.Whole != "" {
			trees = append(trees, git.Tree(c.After.Whole))
		}
	}
	if err := h.lifetime.Err(); err != nil {
		return err
	}
	// Quitting lets it finish: a git that is killed leaves its lock on the ref.
	ctx, cancel := context.WithTimeout(context.Background(), checkpointLimit)
	defer cancel()
	if err := git.Hold(ctx, h.launcher.Environment(), holding.Repository, holding.Holder, trees); err != nil {
		return err
	}
	return j.MarkHeld(holding)
}
