package checkout

import (
	"cmp"
	"slices"
	"time"

	"orca/chat"
	"orca/internal/git"
)

// pathsShown is how many paths an overlap names.
const pathsShown = 5

// tree is one measurement of a working tree.
type tree struct {
	root, repository, base string
	linked                 bool      // it is not the main checkout
	measured               time.Time // when git was first asked
	survey                 git.Survey
	uncommitted, unlanded  changed
}

// changed has for each changed path the last time that it is known to have
// been unchanged. An older edit of it has since been reverted or has landed.
type changed map[string]time.Time

// after completes a measurement from the one before, or returns that if it is the newer.
func (t *tree) after(old *tree) *tree {
	if old == nil {
		old = &tree{}
	} else if old.measured.After(t.measured) {
		return old
	}
	t.uncommitted = old.uncommitted.follow(old.survey.Uncommitted, t.survey.Uncommitted, old.measured)
	t.unlanded = old.unlanded.follow(old.survey.Unlanded, t.survey.Unlanded, old.measured)
	return t
}

func (c changed) follow(was, is git.Footprint, measured time.Time) changed {
	next := changed{}
	for path, before := range is.Before {
		if next[path] = cmp.Or(measured, is.Since); was.Before[path] == before {
			next[path] = c[path]
		}
	}
	return next
}

// by returns the paths that a chat has edited since they were last unchanged.
// An edit whose span holds the commit that they differ from may be part of that commit.
func (c changed) by(e edits, committed time.Time) changed {
	own := changed{}
	for path, span := range e.paths {
		edited := span.to
		if span.from.Before(committed) {
			edited = span.from
		}
		if since, found := c[path]; found && !edited.Before(since) {
			own[path] = since
		}
	}
	return own
}

// occupant is a chat in a working tree.
type occupant struct {
	id    chat.ID
	tree  *tree
	edits edits
}

// mayHoldWorkOf reports whether a chat that has been idle since then can have made any of a tree's changes.
func (t *tree) mayHoldWorkOf(idleSince time.Time) bool {
	return slices.ContainsFunc([]git.Footprint{t.survey.Uncommitted, t.survey.Unlanded}, func(f git.Footprint) bool {
		return len(f.Before) > 0 && !idleSince.Before(f.Since)
	})
}

// compare returns which chats of one repository have uncommitted work, and their overlaps. One that has
// a linked worktree to itself answers for all that has changed there, and any other for its own edits.
func compare(chats []occupant) (own map[chat.ID]bool, found map[chat.ID][]chat.Overlap) {
	chats = slices.DeleteFunc(slices.Clone(chats), func(o occupant) bool { return !o.edits.begun })
	slices.SortFunc(chats, func(a, b occupant) int { return cmp.Compare(a.id, b.id) })
	sharers := map[*tree]int{}
	for _, o := range chats {
		sharers[o.tree]++
	}
	uncommitted, unlanded := make([]changed, len(chats)), make([]changed, len(chats))
	own, found = map[chat.ID]bool{}, map[chat.ID][]chat.Overlap{}
	for i, o := range chats {
		survey := o.tree.survey
		if own[o.id], unlanded[i] = survey.Files > 0, o.tree.unlanded; sharers[o.tree] > 1 || !o.tree.linked {
			uncommitted[i], unlanded[i] = o.tree.uncommitted.by(o.edits, survey.Uncommitted.Since), o.tree.unlanded.by(o.edits, survey.Unlanded.Since)
			own[o.id] = len(uncommitted[i]) > 0
		}
	}
	for i, a := range chats {
		for j, b := range chats[:i] {
			claims := unlanded
			if a.tree == b.tree {
				claims = uncommitted
			}
			if both := common(claims[i], claims[j]); len(both) > 0 {
				shown := slices.Clone(both[:min(len(both), pathsShown)])
				found[a.id] = append(found[a.id], chat.Overlap{With: b.id, Paths: shown, Count: len(both)})
				found[b.id] = append(found[b.id], chat.Overlap{With: a.id, Paths: shown, Count: len(both)})
			}
		}
	}
	return own, found
}

func common(a, b changed) (paths []string) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for path := range a {
		if _, found := b[path]; found {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
