package git

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/process"
)

// Worktree is a working tree as git lists it.
type Worktree struct {
	Root, Branch string
	Main         bool

	head string
	bare bool
}

// Worktrees lists the repository's working trees, the main one first.
func (r Repo) Worktrees(ctx context.Context) ([]Worktree, error) {
	out, err := r.run(ctx, call{args: []string{"worktree", "list", "--porcelain", "-z"}})
	if err != nil { // git has -z from 2.36
		out, err = r.run(ctx, call{args: []string{"worktree", "list", "--porcelain"}})
		out = strings.ReplaceAll(out, "\n", "\x00")
	}
	var trees []Worktree
	for record := range strings.SplitSeq(out, "\x00\x00") {
		tree := Worktree{Main: len(trees) == 0}
		for field := range strings.SplitSeq(record, "\x00") {
			switch name, value, _ := strings.Cut(field, " "); name {
			case "worktree":
				tree.Root = Real(value)
			case "HEAD":
				tree.head = value
			case "branch":
				tree.Branch = strings.TrimPrefix(value, "refs/heads/")
			case "bare":
				tree.bare = true
			}
		}
		if tree.Main && tree.Root == Real(r.Common) { // as git lists a submodule, or a checkout whose git folder is elsewhere
			tree.Root = Real(r.Root)
		}
		if tree.Root != "" {
			trees = append(trees, tree)
		}
	}
	return slices.DeleteFunc(trees, func(tree Worktree) bool { return tree.bare }), err
}

// AddCommand returns the command that makes a worktree at an absolute path, and
// its branch from the base unless that is there. It runs filters, and hooks if the
// repository is trusted. They can take long, so it is the caller's to run and to end.
func (r Repo) AddCommand(ctx context.Context, root, branch, base string) (process.Command, error) {
	if err := r.checkTrust(ctx); err != nil {
		return process.Command{}, err
	}
	args := []string{"worktree", "add", "--quiet", "--", root, branch}
	switch tip, err := r.commitOf(ctx, "refs/heads/"+branch); {
	case err != nil:
		return process.Command{}, err
	case tip == "" && base == "":
		return process.Command{}, chat.Refuse(chat.BaseUnknown, chat.Facts{Name: branch})
	case tip == "":
		commit, err := r.baseCommit(ctx, base)
		if err != nil {
			return process.Command{}, err
		}
		args = []string{"worktree", "add", "--quiet", "-b", branch, "--", root, commit}
	}
	if !r.Trusted {
		args = append([]string{"-c", noHooks}, args...)
	}
	command := r.git.command(ctx, r.Root, call{args: args, forUser: true})
	return process.Command{Path: command.Path, Args: command.Args[1:], Env: command.Env, Dir: command.Dir}, nil
}

// ForgetLost has git forget a worktree whose folder is gone. It deletes no changes, and refuses one that is locked.
func (r Repo) ForgetLost(ctx context.Context, root string) error {
	_, err := r.run(ctx, call{args: []string{"worktree", "remove", "--", root}})
	return err
}

// DropUnfinished clears the place of a worktree that is not [CheckedOut]. Only one that is
// [HalfMade] is deleted: anything else there may be somebody's work, and is moved aside.
func (r Repo) DropUnfinished(ctx context.Context, root string) error {
	var err error
	if HalfMade(root) {
		err = os.RemoveAll(root)
	} else if entries, unread := os.ReadDir(root); len(entries) > 0 {
		err = os.Rename(root, root+".kept-"+time.Now().Format("20060102-150405.000"))
	} else if unread == nil {
		err = os.Remove(root)
	}
	if err != nil {
		return failure(ctx, err, "")
	}
	trees, err := r.Worktrees(ctx)
	if slices.ContainsFunc(trees, func(tree Worktree) bool { return tree.Root == root }) {
		_, err = r.run(ctx, call{args: []string{"worktree", "remove", "--force", "--force", "--", root}}) // twice for git's own lock
	}
	return err
}
