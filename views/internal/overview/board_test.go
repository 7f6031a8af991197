package overview

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"orca/chat"
)

func TestAnyUpdatesLeaveTheSectionsOfAFreshBoard(t *testing.T) {
	ids := rapid.Map(rapid.IntRange(0, 5), func(n int) chat.ID { return chat.ID(fmt.Sprint(n)) })
	summaries := rapid.Custom(func(t *rapid.T) chat.Summary {
		return chat.Summary{
			Record: chat.Record{ID: ids.Draw(t, "id"), Unread: rapid.Bool().Draw(t, "unread")},
			Status: rapid.SampledFrom([]chat.Status{"", chat.Idle, chat.Working, chat.Waiting}).Draw(t, "status"),
			Since:  time.Unix(rapid.Int64Range(0, 3).Draw(t, "since"), 0),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		board, listed := NewBoard(nil, nil), map[chat.ID]chat.Summary{}
		for range 10 {
			update := chat.Statuses{Removed: rapid.SliceOfN(ids, 0, 2).Draw(t, "removed"), Changed: rapid.SliceOfN(summaries, 0, 8).Draw(t, "changed")}
			for _, id := range update.Removed {
				delete(listed, id)
			}
			for _, summary := range update.Changed {
				listed[summary.ID] = summary
			}
			fresh := NewBoard(nil, nil)
			fresh.Apply(chat.Statuses{Changed: slices.Collect(maps.Values(listed))})
			board.Apply(update)
			if got, want := slices.Collect(board.All()), slices.Collect(fresh.All()); !reflect.DeepEqual(got, want) || board.unknown != fresh.unknown {
				t.Fatalf("the board has %+v and %d unknown, want %+v and %d", got, board.unknown, want, fresh.unknown)
			}
		}
	})
}
