package claude

import (
	"cmp"

	"orca/chat"
	"orca/internal/agent"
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
}

func (s *session) useCost(frame resultFrame) {
	next := s.usage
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
func (s *session) measureContext() {
	s.ask(controlBody{Subtype: "get_context_usage", Detail: "summary"}, func(a answer) {
		report := decode[struct {
			Used int `json:"totalTokens"`
		}](a.Body)
		next := s.usage
		next.ContextUsed = cmp.Or(report.Used, next.ContextUsed)
		s.use(next)
	})
}
