package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"orca/internal/locate"
)

const checkpointRefs = "refs/orca/checkpoints/"

// Hold keeps just these trees from git's garbage collection under a name, in the
// repository whose git folder is common. With none the name goes. It needs no
// working tree, and does nothing if the repository is gone.
//
// The one ref points at a tree, so no log shows it and it needs no author.
func Hold(ctx context.Context, environment locate.Environment, common, name string, trees []Tree) error {
	if _, err := os.Stat(common); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	git, err := find(environment)
	if err != nil {
		return err
	}
	r := Repo{Root: common, git: git}.with("GIT_DIR="+common, "GIT_WORK_TREE="+common) // whatever core.worktree says
	args := []string{"-d", checkpointRefs + name}
	if len(trees) > 0 {
		all, err := r.gather(ctx, trees)
		if err != nil {
			return err
		}
		args = []string{checkpointRefs + name, all}
	}
	_, err = r.line(ctx, append([]string{"-c", "core.logAllRefUpdates=false", "update-ref"}, args...)...)
	return err
}

// gather makes one tree of those that the repository still has.
func (r Repo) gather(ctx context.Context, trees []Tree) (string, error) {
	var names, entries strings.Builder
	for _, tree := range slices.Compact(slices.Sorted(slices.Values(trees))) {
		names.WriteString(string(tree) + "\n")
	}
	out, err := r.feed(ctx, strings.NewReader(names.String()), "cat-file", "--batch-check=%(objectname) %(objecttype)")
	if err != nil {
		return "", err
	}
	for line := range strings.SplitSeq(out, "\n") {
		if tree, found := strings.CutSuffix(line, " tree"); found {
			entries.WriteString("040000 tree " + tree + "\t" + tree + "\n")
		}
	}
	return r.feed(ctx, strings.NewReader(entries.String()), "mktree")
}
