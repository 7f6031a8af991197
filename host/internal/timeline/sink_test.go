package timeline

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

func (h history) commit(sink *Sink) {
	h.Helper()
	if err := sink.Commit(h.save); err != nil {
		h.Fatal(err)
	}
}

func TestPendingTextGoesAheadOfTheNextEvent(t *testing.T) {
	h := inTurn(t)
	sink := NewSink(func(bool) {})
	feed := sink.Feed(assembler)
	feed.Emit(say("a", "one "))
	feed.Emit(say("a", "two"))
	feed.Emit(agent.ToolCall{Key: "t", State: chat.Done})
	h.commit(sink)
	h.want("turn running", "reply running one two", "tool completed")
}

func TestFullSinkSlowsItsAgentAndDropsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := inTurn(t)
		sink := NewSink(func(bool) {})
		var taken atomic.Int32
		go func() {
			feed := sink.Feed(assembler)
			for _, text := range []string{strings.Repeat("x", sinkBytes), "y"} {
				feed.Emit(say("a", text))
				taken.Add(1)
			}
		}()
		synctest.Wait()
		_ = sink.Commit(func([]journal.Transition) error { return chat.Refuse(chat.CannotSave, chat.Facts{}) })
		synctest.Wait()
		if taken.Load() != 1 {
			t.Fatalf("a full sink took %d events", taken.Load())
		}

		h.commit(sink)
		synctest.Wait()
		h.commit(sink)
		if text := h.read().Open[1].Text; len(text) != sinkBytes+1 {
			t.Errorf("%d bytes landed", len(text))
		}
	})
}

func TestShutFeedTakesNothingNewAndLandsTheRest(t *testing.T) {
	h := inTurn(t)
	sink := NewSink(func(bool) {})
	feed := sink.Feed(assembler)
	feed.Emit(say("a", "taken"))
	feed.Shut()
	feed.Emit(say("a", " and not"))
	h.commit(sink)
	h.want("turn running", "reply running taken")
}

func TestDeltasAllocateNothingAndShareOneTransition(t *testing.T) {
	wakes := 0
	sink := NewSink(func(bool) { wakes++ })
	feed, delta := sink.Feed(assembler), agent.Event(say("a", "sixteen bytes ok"))
	if allocations := testing.AllocsPerRun(10_000, func() { feed.Emit(delta) }); allocations > 0 {
		t.Errorf("a delta costs %v allocations", allocations)
	}
	_ = sink.Commit(func(waiting []journal.Transition) error {
		if len(waiting) != 1 || wakes != 1 {
			t.Errorf("they made %d transitions and %d wakes", len(waiting), wakes)
		}
		return nil
	})
}

func TestHeldFeedLosesNothingUnlessItIsShut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := inTurn(t)
		sink := NewSink(func(bool) {})
		feed := sink.Feed(assembler)
		for _, meanwhile := range []func(){func() {}, feed.Shut} {
			release := feed.Hold()
			go feed.Emit(say("a", "word"))
			if synctest.Wait(); !sink.Empty() {
				t.Error("a held feed took an event")
			}
			meanwhile()
			release()
			synctest.Wait()
			h.commit(sink)
			h.want("turn running", "reply running word")
		}
	})
}
