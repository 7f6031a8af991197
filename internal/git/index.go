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

// withIndexCopy returns the same working tree with a copy of its index, until discard.
// It is the way to have git read the files without touching anything of the user's.
func (r Repo) withIndexCopy(ctx context.Context) (copied Repo, discard func(), err error) {
	if !r.filesHere {
		return Repo{}, nil, chat.Refuse(chat.NotRepository, chat.Facts{Path: r.Root})
	}
	if err := r.checkTrust(ctx); err != nil {
		return Repo{}, nil, err
	}
	scratch, err := os.MkdirTemp("", "orca-index-")
	if err != nil {
		return Repo{}, nil, failure(ctx, err, "")
	}
	discard = func() { _ = os.RemoveAll(scratch) } // the system clears what is left
	index := filepath.Join(scratch, "index")
	if err := copyIndex(filepath.Join(r.own, "index"), index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		discard()
		return Repo{}, nil, failure(ctx, err, "")
	}
	return r.with("GIT_INDEX_FILE=" + index), discard, nil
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

// staging is a call on a copy of the index, with paths for its input.
func staging(paths []string, args ...string) call {
	plainly := []string{"-c", "core.safecrlf=false", "-c", "core.splitIndex=false", "-c", "core.ignoreStat=false"}
	return call{args: append(plainly, args...), stdin: nulEnded(paths)}
}

func (r Repo) updateCopy(ctx context.Context, paths []string, options ...string) (err error) {
	if len(paths) > 0 {
		_, err = r.run(ctx, staging(paths, slices.Concat([]string{"update-index"}, options, []string{"-z", "--stdin"})...))
	}
	return err
}

// stage has the copy hold some paths as they are on the disk.
func (r Repo) stage(ctx context.Context, paths []string) error {
	return r.updateCopy(ctx, paths, "--add", "--remove", "--replace")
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
			err = r.updateCopy(ctx, paths, option)
		}
	}
	return err
}
