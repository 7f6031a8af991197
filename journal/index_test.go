package journal

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"orca/chat"
)

func TestShardThatWasNeverFinishedIsSweptAway(t *testing.T) {
	if testing.Short() {
		t.Skip("it indexes 40,000 words")
	}
	j := untended(t, shardBytes)
	must(t, j.Write(testChat, Transition{add(numberedWords("line", 40_000))}))
	chores, err := j.indexChores(t.Context(), unbounded)
	if err != nil || len(chores) < 2 {
		t.Fatalf("%d chores, %v", len(chores), err)
	}
	must(t, j.doChore(chores[0]))
	found := len(snippets(t, j, "line9999"))
	must(t, j.tend(t.Context()))
	if found += len(snippets(t, j, "line9999")); found != 2 || count(t, j, "SELECT sum(held) FROM shards") != 1 || count(t, j, "SELECT count(*) FROM scrap") != 0 {
		t.Errorf("it was found %d times of 2, or scrap is left", found)
	}
}

func TestChatDeletedWhileItsShardIsMadeLeavesNoWords(t *testing.T) {
	j := untended(t, shardBytes)
	must(t, j.Create(chat.Record{ID: "other"}))
	must(t, j.Write("other", Transition{add("secret")}))
	fill(t, j, 20, func(int) string { return "kept" })
	chores, err := j.indexChores(t.Context(), unbounded)
	must(t, err)
	must(t, j.Delete("other"))
	must(t, j.doChore(chores[0]))
	before := count(t, j, secretBlocks)
	must(t, j.tend(t.Context()))
	if after := count(t, j, secretBlocks); before != 1 || after != 0 {
		t.Errorf("%d blocks held the word, and then %d", before, after)
	}
}

func TestShardsStayFewAndEachTextIsReadAFewTimes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var shards []shard
		written, read := 0, 0
		sizes := rapid.SliceOfN(rapid.IntRange(7, 24), 1, 30).Draw(t, "powers")
		for i := range 2000 {
			bytes := 1 << sizes[i%len(sizes)]
			shards, written = append(shards, shard{through: int64(i), bytes: bytes}), written+bytes
			for due := dueShards(shards); due != nil; due = dueShards(shards) {
				joined := shard{through: due[0].through}
				for _, sh := range due {
					joined.bytes += sh.bytes
				}
				at := slices.Index(shards, due[0])
				shards, read = slices.Replace(shards, at, at+len(due), joined), read+joined.bytes
				if joined.bytes > shardBytes {
					t.Fatalf("a shard has %d bytes", joined.bytes)
				}
			}
			if len(shards) > 4*written/shardBytes+(shardSizes+1)*sizeRatio || read > 2*shardSizes*written {
				t.Fatalf("%d bytes are in %d shards, after %d were read again", written, len(shards), read)
			}
			if len(shards) > 100 {
				return
			}
		}
	})
}

func TestDamagedBlockHidesNothing(t *testing.T) {
	j := untended(t, shardBytes)
	fill(t, j, 3, func(i int) string { return fmt.Sprint("needle", i, " hay") })
	must(t, j.tend(t.Context()))
	for _, block := range []string{"\x05", "\x00\x7fn", "\x00\x07needle1\x01\x70", "\x00\x07needle1\x01\xff", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"} {
		must(t, j.doChore(func(s *session) { s.exec("UPDATE words SET block=?", []byte(block)) }))
		wantSnippets(t, j, "needle1", "needle1 hay")
	}
}

func TestDamagedRangeHidesNothingAndIsBuiltAgain(t *testing.T) {
	j := untended(t, shardBytes)
	fill(t, j, 3, func(i int) string { return fmt.Sprint("needle", i, " hay") })
	for _, through := range []int64{math.MinInt64, -5, 0, 1, 1 << 40, math.MaxInt64} {
		must(t, j.tend(t.Context()))
		must(t, j.doChore(func(s *session) { s.exec("UPDATE shards SET through=?", through) }))
		wantSnippets(t, j, "needle1", "needle1 hay")
		must(t, j.tend(t.Context()))
		if n := count(t, j, "SELECT count(*) FROM shards WHERE through=3 AND held=3"); n != 1 {
			t.Errorf("a shard that ended at %d left %d sound ones", through, n)
		}
		wantSnippets(t, j, "needle1", "needle1 hay")
	}
}

func TestDeletedChatLeavesNoWordsOfWhatItHadCut(t *testing.T) {
	j := untended(t, shardBytes)
	must(t, j.Create(chat.Record{ID: "other"}))
	must(t, j.Write("other", Transition{add("secret")}))
	fill(t, j, 20, func(int) string { return "kept" })
	must(t, j.tend(t.Context()))
	must(t, j.Write("other", Transition{step(func(tx *Tx) { tx.Cut(1) })}))
	must(t, j.Delete("other"))
	must(t, j.tend(t.Context()))
	if n := count(t, j, secretBlocks); n != 0 {
		t.Errorf("%d blocks still hold the word", n)
	}
}
