package host

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/internal/git"
	"orca/journal"
)

const (
	// restoreLimit is how long a restore may take before it changes its first file.
	restoreLimit = 2 * time.Minute
	// vacancyPoll is how often a restore looks whether a turn's last checkpoint is done.
	vacancyPoll = 20 * time.Millisecond
	// mostRestored is how many paths each list of a Restoration holds, and fewRestored how many a note names.
	mostRestored, fewRestored = 1000, 5
	// mostNews is how many paths the agent is told.
	mostNews = 30
)

// PreviewRestore returns what [Host.Restore] would change now. It changes no file.
func (h *Host) PreviewRestore(ctx context.Context, id chat.ID, position chat.Position) (preview chat.Restoration, err error) {
	err = h.withRestore(ctx, id, position, func(_ context.Context, r *restore) error {
		preview = r.preview
		return nil
	})
	return preview, err
}

// Restore puts the files of a chat's working tree back to before the message at a
// position, and leaves a note. The position of such a note undoes that restore, and
// [chat.End] undoes the last. The agent is told with the next message.
//
// Key is that of the preview: if the restore would now do anything else, it is refused.
// So it is while any chat works in the tree.
func (h *Host) Restore(ctx context.Context, id chat.ID, position chat.Position, key string) (chat.Restoration, error) {
	return h.restore(ctx, id, position, key, true)
}

var errRehearsed = errors.New("the change would work")

// RewindWithFiles is [Host.Restore] and then [Host.Rewind]. No file changes if the rewind
// would be refused. The restore's note outlives the rewind, so it can still be undone.
func (h *Host) RewindWithFiles(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content, key string) (chat.Restoration, error) {
	rewind, err := h.rewinding(position, clientID, content)
	if err == nil {
		err = h.write(ctx, id, func(tx *journal.Tx) error { return cmp.Or(once(clientID, rewind)(tx), errRehearsed) })
	}
	if errors.Is(err, errRepeated) {
		return chat.Restoration{}, nil
	} else if !errors.Is(err, errRehearsed) {
		return chat.Restoration{}, err
	}
	done, err := h.restore(ctx, id, position, key, false) // the agent will know of nothing newer
	if err != nil {
		return done, err
	}
	return done, h.Rewind(context.WithoutCancel(ctx), id, position, clientID, content)
}

// restore is one restore, worked out and not yet begun.
type restore struct {
	record chat.Record
	// target is the message or the note to go back to, and since are the checkpoints from its own on.
	target chat.Item
	since  []journal.Checkpoint

	root    string
	repo    git.Repo
	present git.Checkpoint
	plan    git.Plan
	preview chat.Restoration
}

// withRestore works out a restore, and calls use while no turn can begin in its tree.
func (h *Host) withRestore(ctx context.Context, id chat.ID, position chat.Position, use func(context.Context, *restore) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, restoreLimit, chat.Refuse(chat.GitFailed, chat.Facts{Detail: context.DeadlineExceeded.Error()}))
	defer cancel()
	err := h.attended(ctx, func(ctx context.Context) error {
		r := &restore{}
		find := func() error {
			return h.reach(ctx, id, chat.Rewinding, func(c *conversation) error {
				return c.commit(func(tx *journal.Tx) error { return r.find(tx, position) })
			})
		}
		err := find()
		if err == nil {
			r.repo, err = h.repo(ctx, r.record.Dir)
		}
		if err != nil {
			return err
		}
		if r.root = treeOf(r.repo.Root); r.root != r.since[0].Root {
			return chat.Refuse(chat.NoCheckpoint, chat.Facts{})
		}
		return h.altered.alone(ctx, r.root, func(*alteredTree) error { // so that no commit takes half of a restore
			release, err := h.reserveTree(ctx, id, r.root)
			if err != nil {
				return err
			}
			defer release()
			if err := find(); err != nil { // again, now that the last turn has its end
				return err
			}
			if err := r.workOut(ctx); err != nil {
				return err
			}
			return use(ctx, r)
		})
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return cmp.Or(context.Cause(ctx), err)
	}
	return err
}

func (r *restore) find(tx *journal.Tx, position chat.Position) (err error) {
	r.record = tx.Entry().Record
	r.target, r.since, err = timeline.RestoreTarget(tx, position)
	return err
}

// reserveTree keeps turns out of a working tree, unless a chat is working there.
func (h *Host) reserveTree(ctx context.Context, id chat.ID, root string) (release func(), err error) {
	for {
		for _, summary := range h.statuses.Listed() {
			if summary.Status != chat.Working && summary.Status != chat.Waiting && (summary.Doing == nil || summary.Doing.Kind != chat.KindSubagent) {
				continue
			}
			if summary.ID == id {
				return nil, chat.Refuse(chat.ChatBusy, chat.Facts{})
			}
			if treeOf(summary.Dir) == root {
				return nil, chat.Refuse(chat.FolderBusy, chat.Facts{Name: cmp.Or(summary.Name, h.title(summary.Agent))})
			}
		}
		if release := h.checkpoints.reserve(root); release != nil {
			return release, nil
		}
		if h.pause(vacancyPoll); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
}

func (r *restore) workOut(ctx context.Context) (err error) {
	wanted := gitTrees(r.since[0].Before)
	if r.present, err = r.repo.Checkpoint(ctx, wanted); err != nil {
		return err
	}
	if r.plan, err = r.repo.Plan(ctx, r.present, wanted); err != nil {
		return err
	}
	counted, _, err := r.repo.Diff(ctx, r.present.Files, wanted.Files, false)
	if err != nil {
		return err
	}
	foreign, err := r.foreignEdits(ctx)
	if err != nil {
		return err
	}
	files := r.plan.Files()
	r.preview = chat.Restoration{Root: r.repo.Root, Kept: r.plan.Kept[:min(len(r.plan.Kept), mostRestored)]}
	r.preview.Key, r.preview.UndoKey = r.plan.Keys()
	for _, file := range files {
		if foreign[file.Path] && len(r.preview.Others) < mostRestored {
			r.preview.Others = append(r.preview.Others, file.Path)
		}
	}
	files = withCounts(files, counted)
	r.preview.Files, r.preview.Omitted = files[:min(len(files), mostRestored)], max(0, len(files)-mostRestored)
	return nil
}

// withCounts adds what a diff knows to a plan's files. A rename joins two of them.
func withCounts(files, counted []chat.ChangedFile) []chat.ChangedFile {
	at := map[string]int{}
	for i, file := range files {
		at[file.Path] = i
	}
	for _, file := range counted {
		i, planned := at[file.Path]
		old, moved := at[file.From]
		if planned && (moved || file.How == files[i].How) {
			if files[i] = file; moved {
				files[old].How = ""
			}
		}
	}
	return slices.DeleteFunc(files, func(file chat.ChangedFile) bool { return file.How == "" })
}

// foreignEdits returns the paths that changed while the chat did not have the tree to itself.
func (r *restore) foreignEdits(ctx context.Context) (map[string]bool, error) {
	since := slices.DeleteFunc(slices.Clone(r.since), func(c journal.Checkpoint) bool { return c.Root != r.root })
	foreign := map[string]bool{}
	for i, c := range since {
		from, to := c.After, storedTrees(r.present)
		if c.Shared || from.Files == "" {
			from = c.Before
		}
		if i+1 < len(since) {
			to = since[i+1].Before
		}
		paths, err := r.repo.Differing(ctx, git.Tree(from.Files), git.Tree(to.Files))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			foreign[path] = true
		}
	}
	return foreign, nil
}

// restore commits the way back before it changes a file, so a crash leaves a note that undoes it.
func (h *Host) restore(ctx context.Context, id chat.ID, position chat.Position, key string, tell bool) (done chat.Restoration, err error) {
	err = h.withRestore(ctx, id, position, func(ctx context.Context, r *restore) error {
		if key != r.preview.Key {
			return chat.Refuse(chat.PreviewOutdated, chat.Facts{})
		}
		if done = r.preview; done.Count() == 0 {
			return nil
		}
		way := journal.Checkpoint{Repository: r.repo.Common, Root: r.root, Before: storedTrees(r.present), Restore: true}
		if tell {
			way.News = r.paths(mostNews)
		}
		var note chat.Item
		var c *conversation
		failure := r.repo.Restore(ctx, r.plan, filepath.Clean(r.record.Dir), func() error {
			return h.do(context.WithoutCancel(ctx), id, func(in *conversation) error {
				err := in.commit(func(tx *journal.Tx) error {
					note = timeline.BeginRestore(tx, way, time.Now())
					return nil
				})
				if err == nil {
					c = in // which the open note keeps in memory
				}
				return err
			})
		})
		if c == nil {
			return failure
		}
		h.checkouts.Touch(id)
		outcome := r.outcome(failure)
		after, _ := r.repo.Checkpoint(ctx, r.present) // without it the next preview only warns of more
		ended := make(chan struct{})
		c.post(func() {
			defer close(ended)
			c.record(timeline.EndRestore(note, outcome, storedTrees(after), time.Now()))
			h.holdCheckpoints()
		})
		if <-ended; failure != nil {
			return outcome
		}
		return nil
	})
	return done, err
}

// paths returns the first paths that change, and "…" for any more.
func (r *restore) paths(most int) (paths []string) {
	for _, file := range r.plan.Files() {
		if len(paths) == most {
			return append(paths, "…")
		}
		paths = append(paths, file.Path)
	}
	return paths
}

func (r *restore) outcome(failure error) *chat.Refusal {
	facts := chat.Facts{Detail: oneline.Of(strings.Join(r.paths(fewRestored), ", "), oneline.LongestName)}
	switch {
	case failure != nil:
		return chat.Refuse(chat.RestoreUnfinished, chat.RefusalOf(failure).Facts)
	case !r.target.Prompts():
		return chat.Refuse(chat.RestoreUndone, facts)
	default:
		facts.Name = cmp.Or(oneline.Of(r.target.Text, nameRunes), "…")
		return chat.Refuse(chat.FilesRestored, facts)
	}
}
