package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
)

// unfinished are the entries of a git folder that show an operation in progress.
var unfinished = []struct{ entry, operation string }{
	{"rebase-merge", "rebase"}, {"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"},
	{"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
}

// Standing returns the commit that is checked out, and what prevents another.
func (r Repo) Standing(ctx context.Context) (standing chat.Standing, err error) {
	if standing.Head, err = r.commitOf(ctx, "HEAD"); err != nil {
		return chat.Standing{}, err
	}
	for _, sign := range unfinished {
		if _, err := os.Lstat(filepath.Join(r.own, sign.entry)); err == nil {
			standing.Unfinished = "git " + sign.operation
			break
		}
	}
	err = r.scan(ctx, call{args: []string{"ls-files", "-z", "--unmerged"}}, eachField(func(entry string) error {
		_, path, _ := strings.Cut(entry, "\t")
		standing.Conflicts = append(standing.Conflicts, path)
		return nil
	}))
	standing.Conflicts = slices.Compact(standing.Conflicts) // each has an entry for each side
	return standing, err
}

// settled refuses while an operation is in progress, or a file has conflicts.
func (r Repo) settled(ctx context.Context) error {
	switch standing, err := r.Standing(ctx); {
	case standing.Unfinished != "":
		return chat.Refuse(chat.GitUnfinished, chat.Facts{Name: standing.Unfinished})
	case standing.Conflicts != nil:
		return chat.Refuse(chat.FileConflicted, chat.Facts{Path: standing.Conflicts[0]})
	default:
		return err
	}
}
