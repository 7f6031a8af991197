package bench

import (
	"fmt"
	"log"
	"time"

	"orca/chat"
)

// measureSearch gives the slowest of some searches of each kind: common, rare and absent.
func measureSearch(r *rig) {
	s := r.stage(usual)
	host := s.serve()
	var cjk []rune
	s.follow(s.CJK, func(h *chat.History) bool {
		for _, item := range h.Items() {
			if item.Kind == chat.KindMessage {
				cjk = []rune(item.Text)
			}
		}
		return true
	})
	const absent = "xylophone"
	for _, kind := range []struct {
		work  string
		limit time.Duration
		texts []string
	}{
		{"Search of the usual profile, first 50 hits", 50 * time.Millisecond, []string{
			"return", "goroutine", "ErrUnexpectedEOF", "io.Reader", "context deadline", "certificate chain", "!=", string(cjk[:2]), string(cjk[:4]), absent, "the " + absent,
		}},
		{"The same for a prefix", 150 * time.Millisecond, []string{"e", "re", "con", "Unexp", "a b", string(cjk[:1])}},
	} {
		var slowest string
		var longest time.Duration
		for _, text := range kind.texts {
			if took := s.timeSearch(host, text); took > longest {
				slowest, longest = text, took
			}
		}
		r.add(line{kind.work, duration(kind.limit), fmt.Sprintf("%s for `%s`, the slowest of %d", duration(longest), slowest, len(kind.texts)), atMost(longest, kind.limit)})
	}
}

func (s *stage) timeSearch(host served, text string) time.Duration {
	var times []time.Duration
	var results chat.Results
	s.awaitRest(host)
	const tries = 7
	before := processCPU(host.pid)
	for range tries {
		times = append(times, s.timeFromRest(func() { results = get(s.client.Search(s.ctx, chat.Query{Text: text})) }))
	}
	log.Printf("%q has %d hits in %s, and %s of CPU", text, len(results.Hits), duration(median(times)), duration((processCPU(host.pid)-before)/tries))
	return median(times)
}
