package journal

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"orca/chat"
)

// edit is one random change, made to the journal and to a plain list alike.
type edit struct {
	Op    string
	Index int
	Text  string
	Open  bool
}

var edits = rapid.Custom(func(t *rapid.T) edit {
	return edit{
		Op:    rapid.SampledFrom([]string{"add", "add", "add", "append", "append", "revise", "move", "remove", "cut", "fault"}).Draw(t, "op"),
		Index: rapid.IntRange(0, 20).Draw(t, "index"),
		Text:  rapid.SampledFrom([]string{"a", "é\x00", "日本", strings.Repeat("long ", 2000)}).Draw(t, "text"),
		Open:  rapid.Bool().Draw(t, "open"),
	}
})

// apply makes the change in tx, and returns what the list should then be.
func (e edit) apply(tx *Tx, list []chat.Item) ([]chat.Item, error) {
	item := reply(chat.Done, e.Text)
	if e.Open {
		item.State = chat.Running
	}
	if e.Op == "add" || len(list) == 0 {
		tx.Add("", item)
		return append(slices.Clone(list), item), nil
	}
	i := e.Index % len(list)
	item.Position = tx.history.page(everything).Items[i].Position
	list = slices.Clone(list)
	switch e.Op {
	case "append":
		if tx.Append(item.Position, e.Text); list[i].Open() {
			list[i].Text += e.Text
		}
	case "revise":
		tx.Revise(item)
		list[i] = item
	case "move":
		tx.MoveToEnd(item)
		list = append(slices.Delete(list, i, i+1), item)
	case "remove":
		tx.Remove(item.Position)
		list = slices.Delete(list, i, i+1)
	case "cut":
		tx.Cut(item.Position)
		list = list[:i]
	case "fault":
		tx.Remove(item.Position)
		return nil, errors.New("fault")
	}
	return list, nil
}

// subscriber is a reader that only ever applies updates.
type subscriber struct {
	j    *Journal
	id   chat.ID
	view chat.History
	want []chat.Item
	// failing makes SQLite refuse each commit.
	failing bool
}

func (s *subscriber) write(t *rapid.T) {
	failure := rapid.SampledFrom([]string{"", "", "", "commit", "full"}).Draw(t, "failure")
	if s.failing = failure == "commit"; failure == "full" {
		limitPages(t, s.j, 1)
		defer limitPages(t, s.j, 1<<30)
	}
	list := s.want
	var steps Transition
	for _, e := range rapid.SliceOfN(edits, 1, 4).Draw(t, "edits") {
		steps = append(steps, func(tx *Tx) error {
			next, err := e.apply(tx, list)
			if err == nil {
				list = next
			}
			return err
		})
	}
	if err := s.j.Write(s.id, steps); !Unsaved(err) {
		s.want = list
	}
	s.failing = false
}

func (s *subscriber) read(t *rapid.T, since chat.Point, want *chat.Range, fallback chat.Range) chat.Update {
	update, err := s.j.Read(context.Background(), s.id, since, want, fallback)
	must(t, err)
	return update
}

func (s *subscriber) catchUp(t *rapid.T) {
	var want *chat.Range
	if rapid.Bool().Draw(t, "page") {
		from, to := s.view.Window()
		at := rapid.SampledFrom([]chat.Position{from, to, chat.End, 7}).Draw(t, "at")
		want = &chat.Range{At: at, Before: rapid.IntRange(0, 3).Draw(t, "before"), After: rapid.IntRange(0, 3).Draw(t, "after")}
	}
	s.view.Apply(s.read(t, s.view.Point(), want, chat.Range{At: chat.End, Before: 3}))

	fresh := s.read(t, chat.Point{}, nil, everything)
	from, to := s.view.Window()
	inWindow := slices.DeleteFunc(slices.Clone(fresh.Page.Items), func(item chat.Item) bool { return item.Position < from || item.Position >= to })
	for name, diff := range map[string]string{
		"the window":     cmp.Diff(inWindow, s.view.Items(), cmpopts.EquateEmpty()),
		"the open items": cmp.Diff(fresh.Open, s.view.Open(), cmpopts.EquateEmpty()),
		"the disk":       cmp.Diff(s.want, fresh.Page.Items, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(chat.Item{}, "Position", "Revision")),
	} {
		if diff != "" {
			t.Fatalf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func (s *subscriber) trim(t *rapid.T) {
	if items := s.view.Items(); len(items) > 0 {
		from := rapid.SampledFrom(items).Draw(t, "from").Position
		s.view.Keep(from, rapid.SampledFrom([]chat.Position{from + 3, chat.End}).Draw(t, "to"))
	}
}

func TestSubscriberEqualsAFreshReadAfterAnyMixOfGoodAndFailedWrites(t *testing.T) {
	j := openWithChat(t)
	chats := 0
	rapid.Check(t, func(t *rapid.T) {
		chats++
		s := &subscriber{j: j, id: chat.ID(strconv.Itoa(chats))}
		onCommit(t, j, func() bool { return s.failing })
		must(t, j.Create(chat.Record{ID: s.id}))
		t.Repeat(map[string]func(*rapid.T){"write": s.write, "write more": s.write, "catch up": s.catchUp, "trim": s.trim})
		s.catchUp(t)
	})
}
