package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Tree names a tree in the repository's objects.
type Tree string

// Snapshot stores the working tree as it is, less what git ignores. It works
// on a copy of the index, so it touches nothing of the user's.
func (r Repo) Snapshot(ctx context.Context) (Tree, error) {
	scratch, err := os.MkdirTemp("", "orca-index-")
	if err != nil {
		return "", failure(ctx, err, "")
	}
	defer os.RemoveAll(scratch)
	index := filepath.Join(scratch, "index")
	if err := copyIndex(filepath.Join(r.own, "index"), index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", failure(ctx, err, "")
	}
	env := []string{"GIT_INDEX_FILE=" + index}
	if _, err := r.run(ctx, call{args: []string{"-c", "core.safecrlf=false", "-c", "core.splitIndex=false", "add", "--all"}, env: env}); err != nil {
		return "", err
	}
	tree, err := r.run(ctx, call{args: []string{"write-tree"}, env: env})
	return Tree(strings.TrimSpace(tree)), err
}

// copyIndex keeps the file's time, by which git tells the entries that it can't trust.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, content, 0o600)
	}
	if err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
