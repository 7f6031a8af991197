package claude

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

// rateLimitFrame comes only with a subscription, and only when something has changed.
type rateLimitFrame struct {
	Info struct {
		allowance                      // the one that matters most at present
		Name      string               `json:"rateLimitType"`
		All       map[string]allowance `json:"unifiedWindows"`
	} `json:"rate_limit_info"`
}

type allowance struct {
	Status   string   `json:"status"`
	Used     *float64 `json:"utilization"`
	ResetsAt int64    `json:"resetsAt"`
}

func (a allowance) spent() bool { return a.Status == "rejected" }

// resets is zero for a time that the journal couldn't store.
func (a allowance) resets() time.Time {
	if at := time.Unix(a.ResetsAt, 0); a.ResetsAt > 0 && a.ResetsAt < 1<<36 {
		return at
	}
	return time.Time{}
}

// limits is what is known of the account's allowances.
type limits struct {
	byName map[string]chat.Limit
	lifted time.Time // when calls are taken again, while they are refused
}

func (s *session) rateLimit(frame rateLimitFrame) {
	info := frame.Info
	if s.limits.lifted = (time.Time{}); info.spent() {
		s.limits.lifted = info.resets()
	}
	for name, a := range info.All {
		s.limits.keep(name, a)
	}
	s.limits.keep(info.Name, info.allowance)

	var known []chat.Limit
	for _, name := range slices.Sorted(maps.Keys(s.limits.byName)) {
		known = append(known, s.limits.byName[name])
	}
	slices.SortStableFunc(known, func(a, b chat.Limit) int { return cmp.Compare(a.Window, b.Window) })
	s.emit(agent.Limited{Limits: known})
}

func (l *limits) keep(name string, a allowance) {
	limit := chat.Limit{Resets: a.resets()}
	switch {
	case name == "five_hour":
		limit.Window = 5 * time.Hour
	case strings.HasPrefix(name, "seven_day"):
		limit.Window = 7 * 24 * time.Hour
	}
	switch old := l.byName[name]; {
	case a.spent():
		limit.Used = 1
	case a.Used != nil:
		limit.Used = min(max(*a.Used, 0), 1)
	case old.Used == 1 && a.Status != "" || !old.Resets.Equal(limit.Resets): // what was known is over
		delete(l.byName, name)
		return
	default:
		return
	}
	l.byName[name] = limit
}
