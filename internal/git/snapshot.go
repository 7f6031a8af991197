package git

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
)

const (
	// largestUntracked is the size in bytes past which a snapshot leaves an untracked file out.
	largestUntracked = 32 << 20
	// A snapshot is refused past mostUntracked files, or mostUntrackedBytes of those that it would store.
	mostUntracked      = 10_000
	mostUntrackedBytes = 512 << 20
	// snapshotAttempts allows for files that go while git reads them.
	snapshotAttempts = 3
)

// Tree names a tree in the repository's objects.
type Tree string

// Capture is a working tree at one moment.
type Capture struct {
	Tree Tree

	// skipped are the files that can't be read, and the untracked ones that are
	// too large. Tree lacks them, or has them as the index does.
	skipped   []string
	untracked []string // skipped or not
	nested    []string // the untracked repositories
}

// Snapshot stores the working tree as it is, less what git ignores and any untracked
// repository inside it. Files that a sparse checkout leaves out are as in the index.
func (r Repo) Snapshot(ctx context.Context) (Tree, error) {
	capture, err := r.capture(ctx, true)
	return capture.Tree, err
}

// Pending is Snapshot as a commit would see it: a file that the user has marked
// assume-unchanged or skip-worktree stays as in the index.
func (r Repo) Pending(ctx context.Context) (Capture, error) { return r.capture(ctx, false) }

func (r Repo) capture(ctx context.Context, unmark bool) (capture Capture, err error) {
	for range snapshotAttempts {
		if capture, err = r.captureOnce(ctx, unmark); err == nil || ctx.Err() != nil || chat.RefusalOf(err).Reason != chat.GitFailed {
			break
		}
	}
	return capture, err
}

func (r Repo) captureOnce(ctx context.Context, unmark bool) (capture Capture, err error) {
	r, discard, err := r.withIndexCopy(ctx)
	if err != nil {
		return Capture{}, err
	}
	defer discard()
	if unmark {
		if err := r.unmark(ctx); err != nil {
			return Capture{}, err
		}
	}
	if capture.skipped, err = r.stageTracked(ctx); err != nil {
		return Capture{}, err
	}
	if err := r.stageUntracked(ctx, &capture); err != nil {
		return Capture{}, err
	}
	tree, err := r.run(ctx, staging(nil, "write-tree"))
	capture.Tree = Tree(strings.TrimSpace(tree))
	return capture, err
}

// stageTracked is "add --update", which would also run git in each submodule, with the filters that it names.
func (r Repo) stageTracked(ctx context.Context) (unreadable []string, err error) {
	out, err := r.run(ctx, staging(nil, "diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty"))
	if err != nil {
		return nil, err
	}
	deleted := map[string]bool{} // a file with conflicts comes twice
	for change := range slices.Chunk(nulSeparated(out), 2) {
		deleted[change[len(change)-1]] = change[0] == "D"
	}
	var gone, changed []string
	for _, path := range slices.Sorted(maps.Keys(deleted)) {
		switch _, err := readableSize(filepath.Join(r.Root, path)); {
		case deleted[path] || errors.Is(err, fs.ErrNotExist):
			gone = append(gone, path)
		case err != nil:
			unreadable = append(unreadable, path)
		default:
			changed = append(changed, path)
		}
	}
	if err := r.updateCopy(ctx, gone, "--force-remove"); err != nil {
		return nil, err
	}
	return unreadable, r.stage(ctx, changed)
}

func (r Repo) stageUntracked(ctx context.Context, capture *Capture) error {
	var stored []string
	var total int64
	err := r.scan(ctx, staging(nil, "ls-files", "-z", "--others", "--exclude-standard"), eachField(func(path string) error {
		switch size, err := readableSize(filepath.Join(r.Root, path)); {
		case strings.HasSuffix(path, "/"):
			capture.nested = append(capture.nested, strings.TrimSuffix(path, "/"))
			return nil
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil, size > largestUntracked:
			capture.skipped = append(capture.skipped, path)
		default:
			stored, total = append(stored, path), total+size
		}
		if capture.untracked = append(capture.untracked, path); len(capture.untracked) > mostUntracked || total > mostUntrackedBytes {
			return chat.Refuse(chat.TooMuchUntracked, chat.Facts{Path: busiest(capture.untracked)})
		}
		return nil
	}))
	if err != nil {
		return err
	}
	return r.stage(ctx, stored)
}

func readableSize(path string) (int64, error) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), file.Close()
}

// busiest returns the entry at the top of the tree that holds the most paths.
func busiest(paths []string) (top string) {
	counts := map[string]int{}
	for _, path := range paths {
		first, _, _ := strings.Cut(path, "/")
		if counts[first]++; counts[first] > counts[top] {
			top = first
		}
	}
	return top
}

// unseen returns the untracked files that are not in the tree.
func (c Capture) unseen() []string { return both(c.skipped, c.untracked) }
