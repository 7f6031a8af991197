package host

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestCostFallsOnlyWhenTheChatIsCleared(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		total := func(usd float64) agent.Event { return agent.Used{Usage: chat.Usage{CostUSD: usd}} }
		wantAfter := func(want float64, events ...agent.Event) {
			r.Helper()
			c.agent().do(events...)
			if got := c.summary().Usage.CostUSD; got != want {
				r.Fatalf("the cost is %v, want %v", got, want)
			}
		}
		wantAfter(2, total(1), total(2), total(2), total(0))
		wantAfter(2.5, total(0.5))
		wantAfter(5.5, agent.Tallied{}, total(3))
		wantAfter(6.5, agent.Tallied{CostUSD: 1}, total(2))
		c.agent().finish(chat.Completed)
		r.must(r.Rewind(r.Context(), c.id, c.message("first"), "", typed("again")))
		wantAfter(6.5)
		wantAfter(16.5, total(10), agent.TurnEnded{Verdict: chat.Completed})
		c.send("/clear")
		c.send("new")
		wantAfter(0)
		wantAfter(1, total(1))
	})
}
