package git

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"orca/chat"
)

// sampleLength is how many of each kind of thing a [chat.Sample] names.
const sampleLength = 100

// Removal returns what git knows would go with one of the repository's linked
// worktrees. The seal covers each file's size and time, but an ignored folder's name only.
func (r Repo) Removal(ctx context.Context, tree Worktree) (removal chat.Removal, err error) {
	seal := sha256.New()
	_, _ = fmt.Fprintln(seal, tree.Root, tree.Branch, tree.head) // a hash takes all
	entries, err := r.unsaved(ctx, tree.Root)
	if err != nil {
		return removal, err
	}
	for _, entry := range entries {
		state, path := entry[:2], entry[3:]
		switch state {
		case "??":
			note(&removal.Untracked, path)
		case "!!":
			note(&removal.Ignored, path)
		default:
			note(&removal.Edited, path)
		}
		_, _ = fmt.Fprintf(seal, "%q\n", entry)
		if info, err := os.Lstat(filepath.Join(tree.Root, path)); err == nil && !info.IsDir() {
			_, _ = fmt.Fprintln(seal, info.Size(), info.ModTime().UnixNano())
		}
	}
	if own := gitFolder(tree.Root); own != "" {
		_, err := os.Stat(filepath.Join(own, "modules"))
		removal.Submodules = err == nil
	}
	removal.Commits, err = r.commitsOnlyIn(ctx, tree)
	_, _ = fmt.Fprintln(seal, removal.Commits.Count, removal.Submodules)
	removal.Seal = hex.EncodeToString(seal.Sum(nil))
	return removal, err
}

// unsaved returns the lines of a worktree's status, each two letters, a space and a path.
func (r Repo) unsaved(ctx context.Context, root string) ([]string, error) {
	if _, err := os.Lstat(root); os.IsNotExist(err) || HalfMade(root) {
		return nil, nil
	}
	r.Root, r.own, r.filesHere = root, cmp.Or(gitFolder(root), filepath.Join(root, ".git")), true
	r, discard, err := r.with("GIT_DIR="+r.own, "GIT_WORK_TREE="+root).withIndexCopy(ctx) // and never a repository around it
	if err != nil {
		return nil, err
	}
	defer discard()
	if err := r.unmark(ctx); err != nil {
		return nil, err
	}
	out, err := r.run(ctx, staging(nil, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching", "--ignore-submodules=none"))
	return nulSeparated(out), err
}

func (r Repo) commitsOnlyIn(ctx context.Context, tree Worktree) (commits chat.Sample, err error) {
	if strings.Trim(tree.head, "0") == "" { // it has no commit
		return commits, nil
	}
	out, err := r.run(ctx, call{args: []string{
		"log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s", tree.head, "--not", "--remotes", "--exclude=" + tree.Branch, "--branches", "--",
	}})
	for _, commit := range nulSeparated(out) {
		note(&commits, briefly(commit))
	}
	return commits, err
}

// RemoveWorktree deletes a linked worktree with all that is in it, unless the user has locked it.
func (r Repo) RemoveWorktree(ctx context.Context, root string) error {
	if HalfMade(root) {
		return r.DropUnfinished(ctx, root)
	}
	_, err := r.run(ctx, call{args: []string{"worktree", "remove", "--force", "--", root}})
	return err
}

func note(sample *chat.Sample, name string) {
	if sample.Count++; sample.Count <= sampleLength {
		sample.First = append(sample.First, name)
	}
}
