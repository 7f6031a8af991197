package git

import (
	"context"
	"slices"
	"strings"
)

// Head returns the tree of HEAD, which is empty before the first commit.
func (r Repo) Head(ctx context.Context) (Tree, error) {
	tree, found, err := r.ask(ctx, call{args: []string{"rev-parse", "--verify", "--quiet", "HEAD^{tree}"}})
	if err == nil && !found {
		tree, err = r.line(ctx, "hash-object", "-t", "tree", "--stdin")
	}
	return Tree(strings.TrimSpace(tree)), err
}

// Fork returns the tree at which a branch left its base, and the base's name.
// The base is the preferred one if that exists, else the remote's default
// branch, main or master. With none, the name is empty and the tree is HEAD's.
func (r Repo) Fork(ctx context.Context, branch, preferred string) (tree Tree, base string, err error) {
	tips, err := r.baseTips(ctx, preferred)
	if err != nil {
		return "", "", err
	}
	if len(tips) > 1 { // the base itself is compared with its remote
		tips = slices.DeleteFunc(tips, func(tip string) bool { return tip == "refs/heads/"+branch })
	}
	commit, err := r.forkPoint(ctx, tips)
	switch {
	case err != nil:
		return "", "", err
	case commit == "":
		tree, err = r.Head(ctx)
		return tree, "", err
	}
	return Tree(commit + "^{tree}"), strings.TrimPrefix(strings.TrimPrefix(tips[0], "refs/heads/"), "refs/remotes/"), nil
}

// forkPoint returns the newest commit that HEAD shares with any of the tips, or "".
func (r Repo) forkPoint(ctx context.Context, tips []string) (string, error) {
	head, err := r.commitOf(ctx, "HEAD")
	if head == "" || len(tips) == 0 {
		return "", err
	}
	commit, _, err := r.ask(ctx, call{args: append([]string{"merge-base", head}, tips...)})
	return strings.TrimSpace(commit), err
}

// baseTips returns the base's local branch and its remote one, since work may have landed on either.
func (r Repo) baseTips(ctx context.Context, preferred string) ([]string, error) {
	refs, err := r.branchRefs(ctx, "refname")
	if err != nil {
		return nil, err
	}
	exists, remote, fallback := map[string]bool{}, "origin", ""
	for _, ref := range refs {
		exists[ref.name] = true
		if folder, isDefault := strings.CutSuffix(ref.name, "/HEAD"); isDefault && ref.aliasOf != "" && (fallback == "" || folder == "refs/remotes/origin") {
			remote, fallback = strings.TrimPrefix(folder, "refs/remotes/"), strings.TrimPrefix(ref.aliasOf, folder+"/")
		}
	}
	tipsOf := func(name string) []string {
		tips := []string{"refs/heads/" + name, "refs/remotes/" + remote + "/" + name}
		if _, local, _ := strings.Cut(name, "/"); !exists[tips[0]] && exists["refs/remotes/"+name] {
			tips = []string{"refs/remotes/" + name, "refs/heads/" + local}
		}
		return slices.DeleteFunc(tips, func(tip string) bool { return !exists[tip] })
	}
	if tips := tipsOf(preferred); len(tips) > 0 {
		return tips, nil
	}
	if preferred != "" { // a tag or a commit
		if commit, err := r.commitOf(ctx, preferred); commit != "" || err != nil {
			return []string{commit}, err
		}
	}
	for _, name := range []string{fallback, "main", "master"} {
		if tips := tipsOf(name); len(tips) > 0 {
			return tips, nil
		}
	}
	return nil, nil
}
