package sidebar

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"orca/chat"
)

func order(l *List) []chat.ID {
	var ids []chat.ID
	for s := range l.All() {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestPinnedComeFirstThenTheLatestUnderTheNewestProject(t *testing.T) {
	pinned := summary("pinned", "shop", 9*time.Hour)
	pinned.Pinned = true
	worktree := summary("worktree", "shop", 2*time.Hour)
	worktree.Dir = "/elsewhere/branch"
	var l List
	l.Apply(chat.Statuses{Changed: []chat.Summary{summary("other", "infra", 3*time.Hour), worktree, pinned, summary("latest", "shop", time.Hour)}})
	if got, want := order(&l), []chat.ID{"pinned", "latest", "worktree", "other"}; !slices.Equal(got, want) {
		t.Errorf("order = %q, want %q", got, want)
	}
}

func TestWorkersStandUnderTheirParentForAsLongAsItIsListed(t *testing.T) {
	worker := func(name string, parent chat.ID, age time.Duration) chat.Summary {
		s := summary(name, "shop", age)
		s.Parent = parent
		return s
	}
	lead := summary("lead", "shop", 9*time.Hour)
	var l List
	want := func(want ...chat.ID) {
		t.Helper()
		if got := order(&l); !slices.Equal(got, want) {
			t.Errorf("order = %q, want %q", got, want)
		}
	}
	l.Apply(chat.Statuses{Changed: []chat.Summary{
		worker("deep", "first", time.Hour), worker("second", "lead", 2*time.Hour), worker("first", "lead", 5*time.Hour), lead, summary("other", "shop", 3*time.Hour),
	}})
	want("other", "lead", "first", "deep", "second")
	l.Apply(chat.Statuses{Removed: []chat.ID{"lead"}})
	want("second", "other", "first", "deep")
	lead.Since = noon
	l.Apply(chat.Statuses{Changed: []chat.Summary{lead}})
	want("lead", "first", "deep", "second", "other")
}

func TestAnyUpdatesLeaveTheOrderOfAFreshList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var l List
		truth := map[chat.ID]chat.Summary{}
		number := rapid.IntRange(0, 7)
		t.Repeat(map[string]func(*rapid.T){
			"change": func(t *rapid.T) {
				n := number.Draw(t, "chat")
				s := summary(fmt.Sprint(n), fmt.Sprint(number.Draw(t, "project")%3), time.Duration(n)*time.Hour)
				s.Since, s.Pinned = noon.Add(time.Duration(number.Draw(t, "since"))), rapid.Bool().Draw(t, "pinned")
				s.Parent = map[int]chat.ID{1: "0", 2: "0", 3: "1", 5: "4", 6: "5"}[n]
				truth[s.ID] = s
				before := order(&l)
				l.Apply(chat.Statuses{Changed: []chat.Summary{s}})
				if l.held && len(before) > 0 && !slices.Equal(before, order(&l)) {
					t.Fatalf("rows moved while held: %q, then %q", before, order(&l))
				}
			},
			"remove": func(t *rapid.T) {
				id := chat.ID(fmt.Sprint(number.Draw(t, "chat")))
				delete(truth, id)
				l.Apply(chat.Statuses{Removed: []chat.ID{id}})
			},
			"admit": func(t *rapid.T) { l.admit(chat.ID(fmt.Sprint(number.Draw(t, "chat")))) },
			"hold":  func(t *rapid.T) { l.hold(rapid.Bool().Draw(t, "held")) },
		})
		l.hold(false)
		var fresh List
		fresh.Apply(chat.Statuses{Changed: slices.Collect(maps.Values(truth))})
		if !slices.Equal(order(&l), order(&fresh)) || len(order(&l)) != len(truth) {
			t.Fatalf("order = %q, a fresh list has %q", order(&l), order(&fresh))
		}
	})
}
