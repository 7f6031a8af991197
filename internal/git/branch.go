package git

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"orca/chat"
)

// longestBranch leaves room, in one file's name, for what git adds to a branch's.
const longestBranch = 200

// Branch returns the branch that is checked out, or "" if there is none.
func (r Repo) Branch(ctx context.Context) (string, error) {
	return r.line(ctx, "branch", "--show-current")
}

// Branches returns the local and the remote branches, the latest commit first.
func (r Repo) Branches(ctx context.Context) (local, remote []string, err error) {
	refs, err := r.branchRefs(ctx, "-committerdate")
	for _, ref := range refs {
		if ref.aliasOf != "" {
			continue
		}
		if name, isLocal := strings.CutPrefix(ref.name, "refs/heads/"); isLocal {
			local = append(local, name)
		} else {
			remote = append(remote, strings.TrimPrefix(ref.name, "refs/remotes/"))
		}
	}
	return local, remote, err
}

// branchRef is a local or a remote branch, by its full name.
type branchRef struct{ name, aliasOf string }

func (r Repo) branchRefs(ctx context.Context, order string) (refs []branchRef, err error) {
	out, err := r.line(ctx, "for-each-ref", "--sort="+order, "--format=%(refname) %(symref)", "refs/heads", "refs/remotes")
	for line := range strings.Lines(out) {
		name, aliasOf, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		refs = append(refs, branchRef{name, aliasOf})
	}
	return refs, err
}

// commitOf returns the commit that a name stands for, or "".
func (r Repo) commitOf(ctx context.Context, name string) (string, error) {
	commit, found, err := r.ask(ctx, call{args: []string{"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"}})
	if !found || strings.HasPrefix(commit, "^") {
		return "", err
	}
	return strings.TrimSpace(commit), nil
}

// baseCommit returns the commit of a base. Unlike git, it prefers a branch to a tag of the same name.
func (r Repo) baseCommit(ctx context.Context, base string) (string, error) {
	for _, name := range []string{"refs/heads/" + base, "refs/remotes/" + base, base} {
		if commit, _ := r.commitOf(ctx, name); commit != "" { // git fails on some names that mean nothing
			return commit, nil
		}
	}
	return "", cmp.Or[error](ctx.Err(), chat.Refuse(chat.BaseUnknown, chat.Facts{Name: briefly(base)}))
}

// PlanBranch checks that a new worktree can have a branch, and returns the base
// that it will start from: the one given, or else this working tree's branch or
// commit. A branch that exists has to be free, and takes no base.
func (r Repo) PlanBranch(ctx context.Context, branch, base string) (string, error) {
	if err := r.checkBranchName(ctx, branch); err != nil {
		return "", err
	}
	trees, err := r.Worktrees(ctx)
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(trees, func(tree Worktree) bool { return tree.Branch == branch }); i >= 0 {
		reason := chat.BranchInUse
		if _, err := os.Lstat(trees[i].Root); errors.Is(err, fs.ErrNotExist) {
			reason = chat.BranchStranded
		}
		return "", chat.Refuse(reason, chat.Facts{Name: branch, Path: trees[i].Root})
	}
	tip, err := r.commitOf(ctx, "refs/heads/"+branch)
	if err != nil {
		return "", err
	}
	if tip != "" {
		if base == "" {
			return "", nil
		}
		return "", chat.Refuse(chat.BranchExists, chat.Facts{Name: branch})
	}
	if base != "" && base != "HEAD" {
		_, err := r.baseCommit(ctx, base)
		return base, err
	}
	head, err := r.baseCommit(ctx, "HEAD")
	if current, _ := r.Branch(ctx); current != "" {
		return current, err
	}
	return head, err
}

func (r Repo) checkBranchName(ctx context.Context, branch string) error {
	if len(branch) <= longestBranch && branch != "@" {
		// Git would take "@{-1}" for the name of another branch.
		if name, err := r.line(ctx, "check-ref-format", "--branch", branch); err == nil && name == branch || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return chat.Refuse(chat.BranchInvalid, chat.Facts{Name: briefly(branch)})
}

func briefly(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), longestBranch)], "")
}
