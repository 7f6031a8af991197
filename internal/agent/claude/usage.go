package claude

import (
	"cmp"
	"slices"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
)

func (s *session) useModel(model string) {
	next := s.usage
	next.Model = cmp.Or(model, next.Model)
	s.use(next)
}

// useContext takes the context's size from one call. A result's counts are
// sums over all the calls of its turn.
func (s *session) useContext(m message) {
	next := s.usage
	next.ContextUsed = cmp.Or(m.Usage.Input+m.Usage.CacheWritten+m.Usage.CacheRead, next.ContextUsed)
	s.use(next)
	// Only a result names the size, so a first turn that goes on has to ask. Asking
	// any sooner holds up the agent's writing of a session that is already identified.
	goesOn := slices.ContainsFunc(m.Content, func(b block) bool { return b.Type != "text" })
	if goesOn && s.unmeasured && next.ContextUsed > 0 {
		s.unmeasured = false
		s.measureContext(false)
	}
}

func (s *session) useCost(frame resultFrame) {
	next := s.usage
	s.unmeasured = false
	next.CostUSD = cmp.Or(frame.Cost, next.CostUSD)
	next.ContextSize = cmp.Or(frame.Models[next.Model].ContextWindow, next.ContextSize)
	s.use(next)
}

// use reports the usage if it has changed.
func (s *session) use(next chat.Usage) {
	if next != s.usage {
		s.usage = next
		s.emit(agent.Used{Usage: next})
	}
}

// measureContext asks for the summary, because the whole report calls the API many times.
// Its count is an estimate, which replaces a call's only if that is stale.
func (s *session) measureContext(stale bool) {
	s.ask(controlBody{Subtype: "get_context_usage", Detail: "summary"}, func(a answer) {
		report := wire.Lenient[struct {
			Used int `json:"totalTokens"`
			Size int `json:"maxTokens"`
		}](a.Body)
		next := s.usage
		next.ContextSize = cmp.Or(report.Size, next.ContextSize)
		if stale {
			next.ContextUsed = cmp.Or(report.Used, next.ContextUsed)
		}
		s.use(next)
	})
}

// tally asks what a resumed session has kept of its cost.
func (s *session) tally() {
	s.ask(controlBody{Subtype: "get_usage"}, func(a answer) {
		cost := wire.Lenient[struct {
			Session struct {
				Cost *float64 `json:"total_cost_usd"`
			} `json:"session"`
		}](a.Body).Session.Cost
		if cost != nil && s.usage.CostUSD == 0 { // else a turn has ended meanwhile
			s.emit(agent.Tallied{CostUSD: *cost})
		}
	})
}
