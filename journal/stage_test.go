package journal

import (
	"strings"
	"testing"

	"orca/chat"
)

func TestStageBoundsEachTransaction(t *testing.T) {
	j := untended(t, shardBytes)
	stage, err := j.Stage("staged")
	must(t, err)
	const large = 300 << 10
	var rows, bytes, commits int
	measure := func() {
		nowRows := count(t, j, "SELECT count(*) FROM rows")
		nowBytes := count(t, j, "SELECT (SELECT coalesce(sum(length(body)), 0) FROM rows) + (SELECT coalesce(sum(length(body)), 0) FROM wholes)")
		if n, size := nowRows-rows, nowBytes-bytes; n > 512 || n > 1 && size > 256<<10 {
			t.Fatalf("one transaction had %d items and %d bytes", n, size)
		} else if n > 0 {
			commits++
		}
		rows, bytes = nowRows, nowBytes
	}
	sizes := append(make([]int, 600), large, 1, 90<<10, 90<<10, 90<<10, large, large)
	for _, size := range sizes {
		must(t, stage.Add(chat.Item{Kind: chat.KindTool, State: chat.Done, Text: strings.Repeat("x", size)}, nil))
		measure()
	}
	must(t, stage.Verify(t.Context()))
	if measure(); rows != len(sizes) || commits != 7 {
		t.Errorf("%d items were stored in %d transactions", rows, commits)
	}
}

func TestStageRefusesACopyThatDiffers(t *testing.T) {
	for _, damage := range []string{
		"DELETE FROM rows WHERE sequence=1", "DELETE FROM rows WHERE sequence=2", "DELETE FROM wholes", "UPDATE images SET body=x'00'",
	} {
		j := untended(t, shardBytes)
		stage, err := j.Stage("staged")
		must(t, err)
		must(t, stage.Attach(chat.Image{ID: "picture"}, []byte("file")))
		must(t, stage.Add(chat.Item{Kind: chat.KindTool, State: chat.Done, Text: strings.Repeat("x", 2*previewBytes)}, nil))
		must(t, stage.Add(reply(chat.Done, "hello"), nil))
		must(t, stage.Verify(t.Context()))
		must(t, j.doChore(func(s *session) { s.exec(damage) }))
		wantReason(t, stage.Verify(t.Context()), chat.ImportMismatch)
	}
}
