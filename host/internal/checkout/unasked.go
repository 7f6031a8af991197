package checkout

import (
	"slices"
	"time"

	"orca/chat"
)

const (
	// warmDelay is how long after startup the chats of the last warmAge are measured, at most mostWarmed of them.
	warmDelay, warmAge, mostWarmed = 3 * time.Second, 7 * 24 * time.Hour, 50
	// mostNeighbours is how many chats of a project are measured for the sake of one.
	mostNeighbours = 100
)

// Warm has the unread and the recently active chats measured in a while. Call it once startup is done.
func (t *Tracker) Warm() {
	t.host.Spawn(func() {
		if t.pause(warmDelay) {
			t.meet(recent(t.host.Listed(), time.Now()))
		}
	})
}

func recent(listed []chat.Summary, now time.Time) []chat.Summary {
	return foremost(listed, mostWarmed, func(s chat.Summary) bool { return s.Unread || now.Sub(s.Active) < warmAge })
}

func neighbours(listed []chat.Summary, project string) []chat.Summary {
	return foremost(listed, mostNeighbours, func(s chat.Summary) bool { return s.Project == project })
}

// foremost picks among the chats with a history: the latest of each folder, and then the others, the latest first.
func foremost(listed []chat.Summary, most int, wanted func(chat.Summary) bool) []chat.Summary {
	listed = slices.DeleteFunc(listed, func(s chat.Summary) bool { return s.Active.IsZero() || !wanted(s) })
	slices.SortFunc(listed, func(a, b chat.Summary) int { return b.Active.Compare(a.Active) })
	var first, others []chat.Summary
	seen := map[string]bool{}
	for _, s := range listed {
		if seen[s.Dir] {
			others = append(others, s)
		} else {
			first, seen[s.Dir] = append(first, s), true
		}
	}
	return append(first, others...)[:min(len(listed), most)]
}

// meet measures, one by one, those chats that are not members yet.
func (t *Tracker) meet(chats []chat.Summary) {
	asked := time.Now()
	if !t.pause(Debounce) {
		return
	}
	t.meeting <- struct{}{} // Lifetime ends every holder
	defer func() { <-t.meeting }()
	for _, s := range chats {
		m := &member{place: placeOf(s.Record), edits: edits{begun: true}, busy: true, asked: asked, idleSince: s.Active}
		t.mu.Lock()
		unknown := t.members[s.ID] == nil && t.host.Lifetime.Err() == nil
		if unknown {
			t.members[s.ID] = m
		}
		t.mu.Unlock()
		if !unknown {
			continue
		}
		if _, again := t.takeTurn(s.ID, m); again {
			t.host.Spawn(func() { t.attend(s.ID, m) })
		}
	}
}

// needsHistory reports whether only its history can tell which of a tree's changes are an idle member's. It needs t.mu.
func (t *Tracker) needsHistory(m *member, in *tree) bool {
	shared := !in.linked
	for _, other := range t.members {
		if shared = shared || other != m && other.root == in.root; shared {
			return in.mayHoldWorkOf(m.idleSince)
		}
	}
	return false
}
