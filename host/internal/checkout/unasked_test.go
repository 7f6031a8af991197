package checkout

import (
	"slices"
	"testing"
	"time"

	"orca/chat"
)

func TestALongListIsCutAndKeepsEachFolder(t *testing.T) {
	now := time.Now()
	listed := []chat.Summary{{Record: chat.Record{ID: "old", Project: "/shop", Dir: "/tree", Unread: true}, Active: now.Add(-10 * warmAge)}}
	for range 2500 {
		listed = append(listed, chat.Summary{Record: chat.Record{Project: "/shop", Dir: "/shop"}, Active: now})
	}
	for most, picked := range map[int][]chat.Summary{
		mostWarmed: recent(slices.Clone(listed), now), mostNeighbours: neighbours(slices.Clone(listed), "/shop"),
	} {
		if len(picked) != most || picked[1].ID != "old" {
			t.Errorf("%d chats are picked, want %d with the old worktree's", len(picked), most)
		}
	}
}
