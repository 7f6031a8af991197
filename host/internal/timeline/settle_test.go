package timeline

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

func TestSettlingAgainChangesNothing(t *testing.T) {
	h := inTurn(t)
	h.emit(say("a", "x"), agent.ToolCall{Key: "t", State: chat.Running})
	h.write(Settle(Evidence{Verdict: chat.Interrupted, ProcessEnded: true}))
	settled := h.read().Point

	h.write(Settle(Evidence{Verdict: chat.Failed, ProcessEnded: true}))
	h.emit(agent.TurnEnded{Verdict: chat.Completed})
	if now := h.read().Point; now != settled {
		t.Errorf("the history moved from %v to %v", settled, now)
	}
}

func TestSubagentOutlivesItsTurnButNotItsProcess(t *testing.T) {
	h := inTurn(t)
	h.emit(agent.Task{Key: "s", Kind: chat.KindSubagent, State: chat.Running}, agent.TurnEnded{Verdict: chat.Completed})
	h.want("subagent running", "turn completed")
	h.write(Settle(Evidence{Verdict: chat.Failed, ProcessEnded: true}))
	h.want("subagent cancelled", "turn completed")
}

func TestSettlementThatListsAnItemTwiceWritesNothing(t *testing.T) {
	h := inTurn(t)
	h.emit(say("a", "x"))
	err := h.save([]journal.Transition{{func(tx *journal.Tx) error {
		ended := settlement(tx.Open(), Evidence{Verdict: chat.Completed})
		return writeEnds(tx, append(ended, ended[0]))
	}}})
	if err == nil {
		t.Error("it was taken")
	}
	h.want("turn running", "reply running x")
}

func TestCardThatArrivesAfterStopIsCancelled(t *testing.T) {
	h := inTurn(t)
	h.write(Stop(time.Now()))
	h.emit(agent.Asked{Key: "c", Kind: chat.KindApproval})
	h.want("turn running", "approval cancelled")
}
