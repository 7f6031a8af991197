package sidebar

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"orca/chat"
	"orca/views/internal/hostpath"
)

// List is the listed chats, grouped by project and in the order shown. An
// update sorts each project that it changes, once. The zero List is empty.
type List struct {
	chats    map[chat.ID]*entry
	projects map[string]*group
	groups   []*group                     // the one with the newest chat first
	names    map[string]int               // how many groups have each name
	workers  map[chat.ID]map[chat.ID]bool // by parent, listed or not
	// While held, nothing moves: late collects the chats that are out of place.
	held bool
	late map[chat.ID]bool
	// version grows when a chat comes, goes, moves or changes its status.
	version int
}

type entry struct {
	chat.Summary
	group *group // nil while it waits for its place
	rank  rank
}

// rank is what an entry was placed by.
type rank struct {
	pinned bool
	since  time.Time
	id     chat.ID
	// A worker has the above from the chat at the top of its family, and line places it within that.
	line  string
	depth int
}

type group struct {
	project  string
	chats    []*entry // pinned first, then by the latest change of status
	unsorted bool     // until the update ends
	newest   time.Time
}

func (g *group) name() string { return hostpath.Base(g.project) }

// since is the moment that a row's age counts from. It is not Active, by which
// two working chats would keep changing places.
func since(summary chat.Summary) time.Time {
	switch {
	case !summary.Since.IsZero():
		return summary.Since
	case !summary.Active.IsZero():
		return summary.Active
	default:
		return summary.Created
	}
}

func rankOf(summary chat.Summary) rank {
	return rank{pinned: summary.Pinned, since: since(summary), id: summary.ID}
}

func (r rank) compare(other rank) int {
	switch {
	case r.pinned && !other.pinned:
		return -1
	case other.pinned && !r.pinned:
		return 1
	case !r.since.Equal(other.since):
		return other.since.Compare(r.since)
	default:
		return cmp.Or(cmp.Compare(r.id, other.id), cmp.Compare(r.line, other.line))
	}
}

// Apply folds an update in.
func (l *List) Apply(statuses chat.Statuses) {
	if l.chats == nil {
		l.chats, l.projects = map[chat.ID]*entry{}, map[string]*group{}
		l.names, l.late = map[string]int{}, map[chat.ID]bool{}
		l.workers = map[chat.ID]map[chat.ID]bool{}
	}
	for _, id := range statuses.Removed {
		if e := l.chats[id]; e != nil {
			l.unplace(e)
			l.disown(e)
			delete(l.chats, id)
			delete(l.late, id)
		}
	}
	// The first chats have no row to push from under the pointer.
	holding := l.held && len(l.groups) > 0
	for _, summary := range statuses.Changed {
		e := l.chats[summary.ID]
		if e == nil {
			e = &entry{}
			l.chats[summary.ID] = e
		}
		if e.Status != summary.Status {
			l.version++
		}
		e.Summary = summary
		l.adopt(e)
		if holding {
			l.late[summary.ID] = true
		} else {
			l.place(e)
		}
	}
	if !holding {
		l.catchUp()
	}
}

// Chat returns the summary of a listed chat.
func (l *List) Chat(id chat.ID) (chat.Summary, bool) {
	if e := l.chats[id]; e != nil {
		return e.Summary, true
	}
	return chat.Summary{}, false
}

// All yields the chats from the top down, those of collapsed groups too.
func (l *List) All() iter.Seq[chat.Summary] {
	return func(yield func(chat.Summary) bool) {
		for _, g := range l.groups {
			for _, e := range g.chats {
				if !yield(e.Summary) {
					return
				}
			}
		}
	}
}

// hold stops or restarts the moving of rows.
func (l *List) hold(held bool) {
	if l.held = held; !held {
		l.catchUp()
	}
}

// catchUp moves the chats that are out of place.
func (l *List) catchUp() {
	for id := range l.late {
		l.place(l.chats[id])
	}
	clear(l.late)
	l.sortChats()
	l.sortGroups()
}

// admit gives a new chat its row even while the list is held.
func (l *List) admit(id chat.ID) {
	if e := l.chats[id]; e != nil && e.group == nil {
		l.place(e)
		l.sortChats()
	}
}

func (l *List) place(e *entry) {
	l.placeAlone(e)
	l.placeWorkers(e.ID, chat.MaxDepth)
}

func (l *List) placeAlone(e *entry) {
	project, at := cmp.Or(e.Project, e.Dir), rankOf(e.Summary)
	if parent := l.parentOf(e); parent != nil {
		project, at = parent.group.project, parent.rank.beneath(e.Summary)
	}
	if g := e.group; g != nil && g.project == project {
		if e.rank.compare(at) != 0 {
			e.rank, g.unsorted = at, true
			l.version++
		}
		return
	}
	l.unplace(e)
	l.version++
	g := l.projects[project]
	if g == nil {
		g = &group{project: project}
		l.projects[project], l.groups = g, append(l.groups, g)
		l.names[g.name()]++
	}
	e.group, e.rank = g, at
	g.chats, g.unsorted = append(g.chats, e), true
	if e.Created.After(g.newest) {
		g.newest = e.Created
	}
}

func (l *List) unplace(e *entry) {
	g := e.group
	if g == nil {
		return
	}
	i := slices.Index(g.chats, e)
	e.group, g.chats = nil, slices.Delete(g.chats, i, i+1)
	l.version++
	switch {
	case len(g.chats) == 0:
		delete(l.projects, g.project)
		l.names[g.name()]--
		l.groups = slices.DeleteFunc(l.groups, func(other *group) bool { return other == g })
	case e.Created.Equal(g.newest):
		g.newest = slices.MaxFunc(g.chats, func(a, b *entry) int { return a.Created.Compare(b.Created) }).Created
	}
}

func (l *List) sortChats() {
	for _, g := range l.groups {
		if g.unsorted {
			slices.SortFunc(g.chats, func(a, b *entry) int { return a.rank.compare(b.rank) })
			g.unsorted = false
		}
	}
}

func (l *List) sortGroups() {
	slices.SortFunc(l.groups, func(a, b *group) int {
		return cmp.Or(b.newest.Compare(a.newest), cmp.Compare(a.project, b.project))
	})
}
