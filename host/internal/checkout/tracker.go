// Package checkout keeps each chat's [chat.Checkout] true. It knows only the chats
// that it has been asked about and a bounded number of others, so a long list costs it little.
package checkout

import (
	"cmp"
	"context"
	"sync"
	"time"

	"orca/chat"
	"orca/internal/git"
)

const (
	// Debounce is how long a measurement waits for more to happen.
	Debounce = 300 * time.Millisecond
	// Recheck is how often a chat with an overlap is measured, for work that lands outside Orca.
	Recheck = 20 * time.Second
	// restRatio is how many times as long as a measurement took the next of that chat waits.
	restRatio    = 3
	atOnce       = 2
	measureLimit = time.Minute
)

// Host is what a tracker needs of its host.
type Host struct {
	// Lifetime ends all work that Spawn has started.
	Lifetime context.Context
	Spawn    func(func())
	// Open returns a chat's record, if it has one, even when it has no working tree.
	Open func(context.Context, chat.ID) (chat.Record, git.Repo, error)
	Page func(context.Context, chat.ID, chat.Range) (chat.Page, error)
	// Listed returns the listed chats.
	Listed func() []chat.Summary
	// Publish must not block, nor call the tracker.
	Publish func(chat.ID, *chat.Checkout)
}

// Tracker measures working trees in the background. Its methods never wait for git.
type Tracker struct {
	host  Host
	slots chan struct{}
	// meeting is held while chats that nobody asked about are measured, so that they leave a slot free.
	meeting chan struct{}

	mu       sync.Mutex
	members  map[chat.ID]*member
	trees    map[string]*tree // by root, with links resolved
	watching bool             // recheck is running
}

// member is a listed chat that is measured.
type member struct {
	place      place
	root       string // of its tree; empty while it has none
	edits      edits
	overlapped bool
	due, busy  bool
	asked      time.Time // when it was last due
	// idleSince is set while nobody has asked about it and its history is unread.
	idleSince time.Time
	// touched says that it has been asked about, and sociable that its project's other chats are yet to be met.
	touched, sociable bool
}

// place is what decides which working tree a chat has.
type place struct {
	dir     string
	unready bool
}

func placeOf(record chat.Record) place { return place{record.Dir, record.Worktree.Unready()} }

// New returns a tracker that knows no chat.
func New(host Host) *Tracker {
	return &Tracker{
		host: host, slots: make(chan struct{}, atOnce), meeting: make(chan struct{}, 1),
		members: map[chat.ID]*member{}, trees: map[string]*tree{},
	}
}

// Touch has a chat's working tree measured soon, and then those of its project's other chats.
func (t *Tracker) Touch(id chat.ID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.touch(id)
}

// Introduce is Touch for a chat that has not been touched before.
func (t *Tracker) Introduce(id chat.ID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if m := t.members[id]; m == nil || !m.touched {
		t.touch(id)
	}
}

// touch needs t.mu.
func (t *Tracker) touch(id chat.ID) {
	if t.members[id] == nil {
		t.members[id] = &member{}
	}
	if m := t.members[id]; !m.touched {
		m.touched, m.sociable, m.idleSince = true, true, time.Time{}
	}
	t.schedule(id)
}

// Refresh is Touch for a chat that has been touched before.
func (t *Tracker) Refresh(id chat.ID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.members[id] != nil {
		t.schedule(id)
	}
}

// RefreshTree is Refresh for each chat in the working tree at a root, with links resolved.
func (t *Tracker) RefreshTree(root string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.scheduleTree(root)
}

// RefreshProject is Refresh for each chat of a project.
func (t *Tracker) RefreshProject(project string) {
	for _, s := range t.host.Listed() {
		if s.Project == project {
			t.Refresh(s.ID)
		}
	}
}

// scheduleTree needs t.mu.
func (t *Tracker) scheduleTree(root string) {
	for id, m := range t.members {
		if m.root == root {
			t.schedule(id)
		}
	}
}

// Follow takes a chat's present record. One that was closed or has moved loses its checkout at once.
func (t *Tracker) Follow(record chat.Record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	m := t.members[record.ID]
	if m == nil || record.Listed && m.place == placeOf(record) {
		return
	}
	delete(t.members, record.ID)
	t.publish(record.ID, m.root)
	if record.Listed {
		t.members[record.ID] = &member{place: placeOf(record), touched: true, sociable: true}
		t.schedule(record.ID)
	}
}

// schedule needs t.mu.
func (t *Tracker) schedule(id chat.ID) {
	m := t.members[id]
	if m.due, m.asked = true, time.Now(); !m.busy {
		m.busy = true
		t.host.Spawn(func() { t.attend(id, m) })
	}
}

// attend measures a chat until nothing more has happened in it.
func (t *Tracker) attend(id chat.ID, m *member) {
	for rest, again := Debounce, true; again && t.pause(rest); {
		var took time.Duration
		took, again = t.takeTurn(id, m)
		rest = max(Debounce, restRatio*took)
	}
}

// takeTurn measures a busy member once. It stays busy if it is due again.
func (t *Tracker) takeTurn(id chat.ID, m *member) (took time.Duration, again bool) {
	t.slots <- struct{}{} // Lifetime ends every holder
	began := time.Now()
	t.measure(id, m)
	<-t.slots

	t.mu.Lock()
	defer t.mu.Unlock()
	m.busy = m.due && t.members[id] == m
	return time.Since(began), m.busy
}

func (t *Tracker) measure(id chat.ID, m *member) {
	ctx, cancel := context.WithTimeout(t.host.Lifetime, measureLimit)
	defer cancel()
	t.mu.Lock()
	m.due = false
	edits, asked := m.edits, m.asked
	t.mu.Unlock()

	record, repo, err := t.host.Open(ctx, id)
	var now *tree
	if err == nil && record.Listed && !record.Worktree.Unready() {
		now = t.survey(ctx, record, repo, asked)
	}
	t.mu.Lock()
	reads := now != nil && (m.idleSince.IsZero() || t.needsHistory(m, now))
	if reads {
		m.idleSince = time.Time{}
	}
	t.mu.Unlock()
	if reads {
		edits = edits.readOn(ctx, t.host, record, repo.Root, now.root)
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	if t.members[id] != m || t.host.Lifetime.Err() != nil {
		return
	}
	left := m.root
	m.place, m.root, m.edits = placeOf(record), "", edits
	if now != nil {
		m.root, t.trees[now.root] = now.root, now.after(t.trees[now.root])
	} else if !record.Listed {
		delete(t.members, id)
	}
	if left != m.root && left != "" {
		t.scheduleTree(left) // it may be gone for its other chats too
		t.publish(id, left)
	}
	t.publish(id, m.root)
	if now != nil && m.sociable {
		m.sociable = false
		t.host.Spawn(func() { t.meet(neighbours(t.host.Listed(), record.Project)) })
	}
}

// survey returns nil if git can't tell. A measurement that began after it was asked for will do.
func (t *Tracker) survey(ctx context.Context, record chat.Record, repo git.Repo, asked time.Time) *tree {
	now := &tree{root: git.Real(repo.Root), repository: git.Real(repo.Common), linked: record.Worktree != nil, measured: time.Now()}
	t.mu.Lock()
	known := cmp.Or(t.trees[now.root], &tree{})
	t.mu.Unlock()
	now.base = cmp.Or(Base(record), known.base) // only the chat that made a worktree knows it
	if known.measured.After(asked) && known.base == now.base {
		now.measured, now.survey = known.measured, known.survey
		return now
	}
	var err error
	if now.survey, err = repo.Survey(ctx, now.base); err != nil {
		return nil
	}
	return now
}

// Base returns the ref that a chat's branch was started from, or "".
func Base(record chat.Record) string {
	if record.Worktree == nil {
		return ""
	}
	return record.Worktree.Base
}

// publish tells of a chat, and of every other in the repository of a tree that it has or had. It needs t.mu.
func (t *Tracker) publish(id chat.ID, root string) {
	if m := t.members[id]; m == nil || m.root == "" {
		t.host.Publish(id, nil)
	}
	changed := t.trees[root]
	if changed == nil {
		return
	}
	var occupants []occupant
	used := false
	for id, m := range t.members {
		if in := t.trees[m.root]; in != nil && in.repository == changed.repository {
			occupants, used = append(occupants, occupant{id, in, m.edits}), used || in == changed
			if in == changed && !m.idleSince.IsZero() && t.needsHistory(m, in) {
				t.schedule(id)
			}
		}
	}
	if !used {
		delete(t.trees, root)
	}
	own, found := compare(occupants)
	for _, o := range occupants {
		s := o.tree.survey
		t.members[o.id].overlapped = found[o.id] != nil
		t.host.Publish(o.id, &chat.Checkout{Branch: s.Branch, Files: s.Files, Added: s.Added, Removed: s.Removed, Own: own[o.id], Overlaps: found[o.id]})
	}
	if len(found) > 0 && !t.watching {
		t.watching = true
		t.host.Spawn(t.recheck)
	}
}

// recheck measures one chat of each tree that has an overlap, until none has.
func (t *Tracker) recheck() {
	for again := true; again && t.pause(Recheck); {
		t.mu.Lock()
		roots := map[string]bool{}
		for id, m := range t.members {
			if m.overlapped && m.root != "" && !roots[m.root] {
				roots[m.root] = true
				t.schedule(id)
			}
		}
		again = len(roots) > 0
		t.watching = again
		t.mu.Unlock()
	}
}

func (t *Tracker) pause(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-t.host.Lifetime.Done():
		return false
	}
}
