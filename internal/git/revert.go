package git

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"orca/chat"
)

// Reverted is what a revert overwrote. The content is in the repository's
// objects, where git keeps it for two weeks unless told otherwise.
type Reverted struct {
	before, after []onDisk
	staged        string // as ls-files gives it
}

// onDisk is what is at a path, byte for byte.
type onDisk struct {
	path   string
	exists bool
	mode   fs.FileMode
	blob   string
	link   string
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
	if undo.before, err = r.keep(ctx, root, chosen.paths()); err != nil {
		return Reverted{}, err
	}
	if undo.staged, err = r.run(ctx, call{args: append([]string{"ls-files", "-z", "--stage", "--"}, chosen.paths()...)}); err != nil {
		return Reverted{}, err
	}
	ctx = context.WithoutCancel(ctx) // half a revert is worse than a late one
	if err := r.putBack(ctx, root, chosen[0]); err != nil {
		if chosen[0].How == chat.FileRenamed { // the only kind with two steps on disk
			_ = r.rewrite(ctx, root, undo) // the first failure is the one to tell
		}
		return Reverted{}, failure(ctx, err, "")
	}
	undo.after, err = r.keep(ctx, root, chosen.paths())
	return undo, err
}

// putBack removes before it writes, for a rename that changed only a letter's case.
func (r Repo) putBack(ctx context.Context, root *os.Root, file chat.ChangedFile) error {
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
	for _, left := range undo.after {
		now, err := r.keep(ctx, root, []string{left.path})
		if err != nil {
			return err
		}
		if now[0] != left {
			return chat.Refuse(chat.CannotUndoRevert, chat.Facts{Path: left.path})
		}
	}
	ctx = context.WithoutCancel(ctx)
	return failure(ctx, r.rewrite(ctx, root, undo), "")
}

func (r Repo) rewrite(ctx context.Context, root *os.Root, undo Reverted) error {
	var paths []string
	for _, file := range undo.before {
		paths = append(paths, file.path)
	}
	if err := r.unstage(ctx, paths); err != nil {
		return err
	}
	if _, err := r.run(ctx, call{args: []string{"update-index", "-z", "--index-info"}, stdin: strings.NewReader(undo.staged)}); err != nil {
		return err
	}
	for _, path := range paths {
		if err := root.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range undo.before {
		// Where case doesn't count, both paths of a rename may be one file.
		if err := r.recreate(ctx, root, file); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

func (r Repo) recreate(ctx context.Context, root *os.Root, file onDisk) error {
	if !file.exists {
		return nil
	}
	if err := root.MkdirAll(path.Dir(file.path), 0o777); err != nil {
		return err
	}
	if file.link != "" {
		return root.Symlink(file.link, file.path)
	}
	target, err := root.OpenFile(file.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.mode.Perm())
	if err != nil {
		return err
	}
	err = r.scan(ctx, call{args: []string{"cat-file", "blob", file.blob}}, func(out *bufio.Reader) error {
		_, err := out.WriteTo(target)
		return err
	})
	return errors.Join(err, target.Close())
}

// keep stores what is at some paths.
func (r Repo) keep(ctx context.Context, root *os.Root, paths []string) ([]onDisk, error) {
	kept := make([]onDisk, len(paths))
	for i, path := range paths {
		info, err := plainFile(root, path)
		switch kept[i].path = path; {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
		case info.Mode().IsRegular():
			kept[i].blob, err = r.storeBytes(ctx, root, path)
		default:
			kept[i].link, err = root.Readlink(path)
		}
		if err != nil {
			return nil, failure(ctx, err, "")
		}
		kept[i].exists, kept[i].mode = true, info.Mode()
	}
	return kept, nil
}

func (r Repo) storeBytes(ctx context.Context, root *os.Root, path string) (blob string, err error) {
	content, err := root.Open(path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	blob, err = r.run(ctx, call{args: []string{"hash-object", "-w", "--no-filters", "--stdin"}, stdin: content})
	return strings.TrimSpace(blob), err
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
