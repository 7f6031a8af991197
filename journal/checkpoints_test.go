package journal

import "testing"

func TestOnlyTheNewestCheckpointsAreKeptAndRefsHearOfEachChange(t *testing.T) {
	j := openWithChat(t)
	entries, err := j.Entries(t.Context())
	must(t, err)
	id := entries[0].Record.ID
	stale := func(want int) Holding {
		t.Helper()
		holdings, err := j.StaleHoldings(t.Context())
		if err != nil || len(holdings) != 1 || len(holdings[0].Checkpoints) != want {
			t.Fatalf("%d holdings are stale, want one of %d: %v", len(holdings), want, err)
		}
		return holdings[0]
	}
	var numbers []int64
	must(t, j.Write(id, Transition{func(tx *Tx) error {
		for range keptCheckpoints + 2 {
			numbers = append(numbers, tx.AddCheckpoint(Checkpoint{Repository: "/repo/.git"}))
		}
		return nil
	}}))
	read := stale(keptCheckpoints)
	if read.Checkpoints[0].Number != numbers[2] {
		t.Errorf("the oldest is %d", read.Checkpoints[0].Number)
	}

	must(t, j.Write(id, Transition{func(tx *Tx) error {
		tx.EditCheckpoint(numbers[2], func(c *Checkpoint) { c.After.Whole = "meanwhile" })
		return nil
	}}))
	must(t, j.MarkHeld(read))
	read = stale(keptCheckpoints)

	must(t, j.Delete(id))
	must(t, j.MarkHeld(read))
	must(t, j.MarkHeld(stale(0)))
	var rows int
	must(t, j.writer.use(func(s *session) { s.get([]any{&rows}, "SELECT count(*) FROM checkpoints") }))
	if rows != 0 {
		t.Errorf("%d rows are left", rows)
	}
}
