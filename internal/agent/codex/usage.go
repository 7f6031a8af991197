package codex

import (
	"maps"
	"slices"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

// tokenUsage also has a total, which adds up every call and so says nothing of the context.
type tokenUsage struct {
	Last               struct{ TotalTokens int }
	ModelContextWindow int
}

func (s *session) use(usage tokenUsage) {
	s.emit(agent.Used{Usage: chat.Usage{ContextUsed: max(usage.Last.TotalTokens, 0), ContextSize: max(usage.ModelContextWindow, 0)}})
}

// rateLimits is one allowance. Some models have their own, beside the account's.
type rateLimits struct {
	LimitID            string
	Primary, Secondary *window
}

type window struct {
	UsedPercent        float64
	WindowDurationMins int32
	ResetsAt           uint32
}

// limit keeps the last limits when a model's answer comes with none.
func (s *session) limit(reported rateLimits) {
	var limits []chat.Limit
	for _, w := range []*window{reported.Primary, reported.Secondary} {
		if w == nil {
			continue
		}
		limit := chat.Limit{Window: time.Duration(w.WindowDurationMins) * time.Minute, Used: min(max(w.UsedPercent/100, 0), 1)}
		if w.ResetsAt > 0 {
			limit.Resets = time.Unix(int64(w.ResetsAt), 0)
		}
		limits = append(limits, limit)
	}
	if limits != nil && !slices.Equal(limits, s.limits[reported.LimitID]) {
		s.limits[reported.LimitID] = limits
		s.emit(agent.Limited{Limits: s.allLimits()})
	}
}

func (s *session) allLimits() (limits []chat.Limit) {
	for _, id := range slices.Sorted(maps.Keys(s.limits)) {
		limits = append(limits, s.limits[id]...)
	}
	return limits
}

// reset is when a chat that hit a limit can go on: once every spent one has reset.
func (s *session) reset() (at time.Time) {
	for _, limit := range s.allLimits() {
		if limit.Used == 1 && limit.Resets.After(at) {
			at = limit.Resets
		}
	}
	return at
}
