package git

import (
	"context"
	"errors"
	"io"
	"io/fs"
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
	// Skipped are the files that can't be read, and the untracked ones that are
	// too large. Tree lacks them, or has them as the index does.
	Skipped []string

	untracked []string // skipped or not
	nested    []string // the untracked repositories
}

// Snapshot is the tree of [Repo.Capture].
func (r Repo) Snapshot(ctx context.Context) (Tree, error) {
	capture, err := r.Capture(ctx)
	return capture.Tree, err
}

// Capture stores the working tree as it is, less what git ignores and any
// untracked repository inside it. Files that a sparse checkout leaves out are as
// in the index. It works on a copy of the index, so it touches nothing of the user's.
func (r Repo) Capture(ctx context.Context) (Capture, error) { return r.capture(ctx, true) }

// Pending is Capture as a commit would see it: a file that the user has marked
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

func (r Repo) captureOnce(ctx context.Context, unmark bool) (Capture, error) {
	scratch, err := os.MkdirTemp("", "orca-index-")
	if err != nil {
		return Capture{}, failure(ctx, err, "")
	}
	defer os.RemoveAll(scratch)
	index := filepath.Join(scratch, "index")
	if err := copyIndex(filepath.Join(r.own, "index"), index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Capture{}, failure(ctx, err, "")
	}
	r = r.with("GIT_INDEX_FILE=" + index)
	if unmark {
		if err := r.unmark(ctx); err != nil {
			return Capture{}, err
		}
	}
	var capture Capture
	if capture.Skipped, err = r.stageTracked(ctx); err != nil {
		return Capture{}, err
	}
	if err := r.stageUntracked(ctx, &capture); err != nil {
		return Capture{}, err
	}
	tree, err := r.run(ctx, staging(nil, "write-tree"))
	capture.Tree = Tree(strings.TrimSpace(tree))
	return capture, err
}

// staging is a call on a copy of the index, with paths for its input.
func staging(paths []string, args ...string) call {
	plainly := []string{"-c", "core.safecrlf=false", "-c", "core.splitIndex=false", "-c", "core.ignoreStat=false"}
	return call{args: append(plainly, args...), stdin: nulEnded(paths)}
}

// unmark has git look at the files that it was told to pass over.
func (r Repo) unmark(ctx context.Context) error {
	marked := map[string][]string{}
	err := r.scan(ctx, staging(nil, "ls-files", "-z", "-v"), eachField(func(entry string) error {
		tag, path, _ := strings.Cut(entry, " ")
		if tag == "h" || tag == "s" {
			marked["--no-assume-unchanged"] = append(marked["--no-assume-unchanged"], path)
		}
		if tag == "S" || tag == "s" {
			if _, err := os.Lstat(filepath.Join(r.Root, path)); err == nil {
				marked["--no-skip-worktree"] = append(marked["--no-skip-worktree"], path)
			}
		}
		return nil
	}))
	for option, paths := range marked {
		if err == nil {
			_, err = r.run(ctx, staging(paths, "update-index", option, "-z", "--stdin"))
		}
	}
	return err
}

func (r Repo) stageTracked(ctx context.Context) (unreadable []string, err error) {
	_, all, err := r.ask(ctx, staging(nil, "add", "--update", "--sparse", "--ignore-errors"))
	if all || err != nil {
		return nil, err
	}
	err = r.scan(ctx, staging(nil, "diff-files", "-z", "--name-only", "--ignore-submodules"), eachField(func(path string) error {
		unreadable = append(unreadable, path)
		return nil
	}))
	return unreadable, err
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
			capture.Skipped = append(capture.Skipped, path)
		default:
			stored, total = append(stored, path), total+size
		}
		if capture.untracked = append(capture.untracked, path); len(capture.untracked) > mostUntracked || total > mostUntrackedBytes {
			return chat.Refuse(chat.TooMuchUntracked, chat.Facts{Path: busiest(capture.untracked)})
		}
		return nil
	}))
	if err == nil && len(stored) > 0 {
		_, err = r.run(ctx, staging(stored, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"))
	}
	return err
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
func (c Capture) unseen() []string {
	return slices.DeleteFunc(slices.Clone(c.Skipped), func(path string) bool { return !slices.Contains(c.untracked, path) })
}

// copyIndex keeps the file's time, by which git tells the entries that it can't
// trust. Both come from one handle, since git may replace the file meanwhile.
func copyIndex(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
