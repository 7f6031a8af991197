package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"orca/chat"
)

// Reverted is what a revert overwrote. The content is in the repository's
// objects, where git keeps it for two weeks unless told otherwise.
type Reverted struct {
	back   []planStep // from what the revert left
	staged string     // as ls-files gives it
}

// Revert makes one uncommitted file as it is in HEAD, on disk and in the index.
// A new file is removed, and a renamed one goes back to its old path.
func (r Repo) Revert(ctx context.Context, path string) (undo Reverted, err error) {
	all, _, err := r.uncommitted(ctx)
	if err != nil {
		return Reverted{}, err
	}
	chosen, err := all.choose([]string{path})
	if err != nil {
		return Reverted{}, err
	}
	root, err := os.OpenRoot(r.Root)
	if err != nil {
		return Reverted{}, failure(ctx, err, "")
	}
	defer root.Close()
	for _, path := range slices.Backward(chosen.paths()) { // where case doesn't count, the name written last stays
		before, err := r.keep(ctx, root, path)
		if err != nil {
			return Reverted{}, err
		}
		undo.back = append(undo.back, planStep{path: path, to: before})
	}
	if undo.staged, err = r.run(ctx, call{args: append([]string{"ls-files", "-z", "--stage", "--"}, chosen.paths()...)}); err != nil {
		return Reverted{}, err
	}
	ctx = context.WithoutCancel(ctx) // half a revert is worse than a late one
	if err := r.resetToHead(ctx, root, chosen[0]); err != nil {
		if chosen[0].How == chat.FileRenamed { // the only kind with two steps on disk
			_ = r.takeBack(ctx, root, undo) // the first failure is the one to tell
		}
		return Reverted{}, failure(ctx, err, "")
	}
	for i, step := range undo.back {
		if undo.back[i].from, err = r.keep(ctx, root, step.path); err != nil {
			return Reverted{}, err
		}
	}
	return undo, nil
}

// resetToHead removes before it writes, for a rename that changed only a letter's case.
func (r Repo) resetToHead(ctx context.Context, root *os.Root, file chat.ChangedFile) error {
	old := file.Path
	if file.How == chat.FileAdded || file.How == chat.FileRenamed {
		err := r.unstage(ctx, []string{file.Path})
		if err == nil {
			err = root.Remove(file.Path)
		}
		if old = file.From; old == "" || err != nil {
			return err
		}
	}
	_, err := r.run(ctx, call{args: []string{"checkout", "--quiet", "--no-recurse-submodules", "--ignore-skip-worktree-bits", "HEAD", "--", old}})
	return err
}

// Unrevert brings back what a revert overwrote, unless the file has changed since.
func (r Repo) Unrevert(ctx context.Context, undo Reverted) error {
	root, err := os.OpenRoot(r.Root)
	if err != nil {
		return failure(ctx, err, "")
	}
	defer root.Close()
	for _, step := range undo.back {
		now, err := r.keep(ctx, root, step.path)
		if err != nil {
			return err
		}
		if now != step.from {
			return chat.Refuse(chat.CannotUndoRevert, chat.Facts{Path: step.path})
		}
	}
	return r.takeBack(context.WithoutCancel(ctx), root, undo)
}

// takeBack writes the files even if it can't write the index, which the failure then says.
func (r Repo) takeBack(ctx context.Context, root *os.Root, undo Reverted) error {
	if err := r.apply(ctx, root, undo.back, func() error { return nil }); err != nil {
		return err
	}
	var paths []string
	for _, step := range undo.back {
		paths = append(paths, step.path)
	}
	if err := r.unstage(ctx, paths); err != nil {
		return err
	}
	_, err := r.feed(ctx, strings.NewReader(undo.staged), "update-index", "-z", "--index-info")
	return err
}

// keep stores what is at a path, byte for byte.
func (r Repo) keep(ctx context.Context, root *os.Root, path string) (fileState, error) {
	info, err := plainFile(root, path)
	if errors.Is(err, fs.ErrNotExist) {
		return fileState{}, nil
	} else if err != nil {
		return fileState{}, failure(ctx, err, "")
	}
	content, err := contentOf(root, path, info)
	if err != nil {
		return fileState{}, failure(ctx, err, "")
	}
	defer content.Close()
	blob, err := r.feed(ctx, content, "hash-object", "-w", "--no-filters", "--stdin")
	return fileState{form: formRaw, blob: blob, mode: info.Mode()}, err
}

// plainFile describes a file or a link that lies under real folders. Git would
// remove anything else to make way for the path.
func plainFile(root *os.Root, name string) (info fs.FileInfo, err error) {
	var reached string
	for part := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, part)
		if info, err = root.Lstat(reached); err != nil {
			return nil, err
		}
		if last := reached == name; last && info.Mode().Type()&^fs.ModeSymlink != 0 || !last && !info.IsDir() {
			return nil, chat.Refuse(chat.RevertBlocked, chat.Facts{Path: reached})
		}
	}
	return info, nil
}
