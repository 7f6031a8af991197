package git

import (
	"context"
	"math"
	"slices"

	"orca/chat"
)

// changeSet is some changed files.
type changeSet []chat.ChangedFile

// uncommitted returns every file that differs from HEAD, and the paths that git doesn't track.
func (r Repo) uncommitted(ctx context.Context) (files changeSet, untracked []string, err error) {
	r, discard, err := r.Scratch(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer discard()
	head, err := r.Head(ctx)
	if err != nil {
		return nil, nil, err
	}
	now, err := r.Pending(ctx)
	if err != nil {
		return nil, nil, err
	}
	c, err := r.compare(ctx, head, now.Tree, math.MaxInt, false)
	for _, d := range c.deltas {
		files = append(files, d.ChangedFile)
	}
	for _, path := range now.unseen() {
		files = append(files, unseenFile(path))
	}
	return files, now.untracked, err
}

// choose returns the files at some paths, or with nil all. A name that isn't
// UTF-8 may be given as JSON spells it, unless that fits two.
func (s changeSet) choose(paths []string) (changeSet, error) {
	if len(s) == 0 && paths == nil || len(paths) == 0 && paths != nil {
		return nil, chat.Refuse(chat.NothingToCommit, chat.Facts{})
	}
	if paths == nil {
		return s, nil
	}
	named := map[string][]int{}
	for i, file := range s {
		for _, name := range slices.Compact([]string{file.Path, string([]rune(file.Path))}) {
			named[name] = append(named[name], i)
		}
	}
	var chosen changeSet
	taken := map[int]bool{}
	for _, path := range paths {
		if len(named[path]) != 1 {
			return nil, chat.Refuse(chat.FileUnchanged, chat.Facts{Path: path})
		}
		if i := named[path][0]; !taken[i] {
			chosen, taken[i] = append(chosen, s[i]), true
		}
	}
	return chosen, nil
}

// paths includes those that files were renamed from.
func (s changeSet) paths() (paths []string) {
	for _, file := range s {
		if paths = append(paths, file.Path); file.From != "" {
			paths = append(paths, file.From)
		}
	}
	return paths
}
