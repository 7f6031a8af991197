package checkout

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"orca/chat"
)

// One reading of a history goes back at most mostPages of pageLength items.
const pageLength, mostPages = 100, 10

// edits is what a chat's history says that its agent changed. It is never altered in place.
type edits struct {
	begun bool
	// paths has when each was last edited, by its path in the working tree.
	paths map[string]span
	// unread is the first position that may hold news.
	unread chat.Position
}

// span is when an edit was made: at some moment from one time to the other.
type span struct{ from, to time.Time }

// readOn adds what a history has gained. Roots are the spellings of its working tree's top.
func (e edits) readOn(ctx context.Context, host Host, record chat.Record, roots ...string) edits {
	var items []chat.Item
	for at, pages := chat.End, 0; at > e.unread && pages < mostPages; pages++ {
		page, err := host.Page(ctx, record.ID, chat.Range{At: at, Before: pageLength})
		if err != nil {
			return e
		}
		items, at = slices.Concat(page.Items, items), page.From
	}
	if len(items) == 0 {
		return e
	}
	next := edits{begun: true, paths: map[string]span{}, unread: items[len(items)-1].Position}
	maps.Copy(next.paths, e.paths)
	for _, item := range items {
		if item.Open() && item.Tool != nil {
			next.unread = min(next.unread, item.Position)
		}
		changes, at := changesOf(item)
		for _, change := range changes {
			if path, inside := within(change.Path, record.Dir, roots); inside && !at.from.Before(next.paths[path].from) {
				next.paths[path] = at
			}
		}
	}
	return next
}

// changesOf gives a turn's files its whole span, so that a call's exact time wins.
func changesOf(item chat.Item) ([]chat.Change, span) {
	switch {
	case item.Kind == chat.KindTool && item.State == chat.Done && item.Tool != nil:
		return item.Tool.Changes, span{item.Ended, item.Ended}
	case item.Kind == chat.KindTurn && item.Turn != nil:
		return item.Turn.Files, span{item.Began, cmp.Or(item.Ended, item.Began)}
	default:
		return nil, span{}
	}
}

func within(path, dir string, roots []string) (relative string, inside bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	for _, root := range roots {
		if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative), true
		}
	}
	return "", false
}
