package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"orca/chat"
)

// measureSend sends once to each of some chats that this host has never opened, the largest first.
func measureSend(r *rig) {
	const message = "Run the tests again, and fix whatever fails. Keep the change small, and say what the cause was."
	s := r.stage(tenfold)
	host := s.serve()
	listed := slices.DeleteFunc(get(s.client.List(r.ctx, false)), func(c chat.Summary) bool { return slices.Contains(s.Cut, c.ID) })
	bare := get(os.Create(filepath.Join(s.profile, "bare")))
	defer bare.Close()
	for _, place := range []string{"a plain folder", "a git repository"} {
		var sends, syncs []time.Duration
		for _, c := range listed {
			if _, err := os.Stat(filepath.Join(c.Dir, ".git")); (err == nil) != (place == "a git repository") || len(sends) == scaled(r, 21, 9) {
				continue
			}
			r.awaitRest(host)
			syncs = append(syncs, r.timeFromRest(func() {
				get(bare.WriteString(message))
				must(bare.Sync())
			}))
			sends = append(sends, r.timeFromRest(func() { s.send(c.ID, message) }))
			s.follow(c.ID, isIdle)
		}
		limit := 5*median(syncs) + 2*time.Millisecond
		r.add(line{
			"Send, until it is durable, to an unopened chat in " + place, "5x a write and fsync, plus 2 ms",
			fmt.Sprintf("%s against 5 x %s + 2 ms", duration(median(sends)), duration(median(syncs))), atMost(median(sends), limit),
		})
	}
}

// awaitRest lets what went before die down, as it would while a user types.
func (r *rig) awaitRest(host served) {
	r.await("the host to rest", func() bool {
		before := processCPU(host.pid)
		r.sleep(400 * time.Millisecond)
		return processCPU(host.pid)-before < time.Millisecond
	})
}

// timeFromRest starts with the threads asleep, as a user's action does.
func (r *rig) timeFromRest(work func()) time.Duration {
	r.sleep(50 * time.Millisecond)
	began := time.Now()
	work()
	return time.Since(began)
}
