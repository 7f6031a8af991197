package torture

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"orca/internal/testrig/actor"
	"orca/internal/testrig/headless"
)

var (
	rounds = flag.Int("rounds", 10, "how many times to kill the host and check")
	seed   = flag.Uint64("seed", 1, "the seed of every random choice")
)

func TestMain(m *testing.M) { os.Exit(headless.Main(m)) }

// world is one profile through all its hosts.
type world struct {
	*headless.Orca
	t      *testing.T
	random *rand.Rand
	users  []*user
	kills  int
	// patience is how long a process may outlive its host.
	patience time.Duration
}

func newWorld(t *testing.T, chats int) *world {
	if testing.Short() {
		t.Skip("-short leaves out the torture runs")
	}
	// Ending a process is one step to ask and one to kill, of at most 10 s each.
	w := &world{Orca: headless.New(t), t: t, random: rand.New(rand.NewPCG(*seed, 0)), patience: 20 * time.Second}
	w.Serve()
	for range chats {
		record, err := w.Client.Create(t.Context(), actor.Name, w.Root)
		w.must(err)
		u := &user{client: w.Client, id: record.ID, acknowledged: map[string]string{}, followUps: map[string]bool{}}
		w.must(u.send(t.Context(), u.message("say hello"))) // an empty chat isn't listed after a restart
		w.users = append(w.users, u)
	}
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// workAndKill has every user work until the host has published that many
// updates, and kills it a moment later. So a slow machine sees as much happen.
func (w *world) workAndKill(updates int, stubborn bool) {
	ctx, cancel := context.WithTimeout(w.t.Context(), headless.Patience)
	defer cancel()
	published := make(chan struct{}, updates)
	var working sync.WaitGroup
	for _, u := range w.users {
		random := rand.New(rand.NewPCG(*seed, w.random.Uint64()))
		working.Go(func() { u.watch(ctx, published) })
		working.Go(func() { u.work(ctx, random, stubborn) })
	}
	for i := 0; i < updates && ctx.Err() == nil; i++ {
		select {
		case <-published:
		case <-ctx.Done():
			w.t.Errorf("the host stalled after %d updates", i)
		}
	}
	time.Sleep(time.Duration(w.random.Int64N(int64(20 * time.Millisecond))))
	w.Kill()
	w.kills++
	working.Wait() // each goes on until it finds the host gone
}

// round kills a busy host, starts another, and returns the broken promises.
func (w *world) round() (broken []string) {
	w.workAndKill(w.random.IntN(600), w.random.IntN(8) == 0)
	switch w.random.IntN(3) {
	case 0: // with no host, the supervisors alone must end the agents
		broken = append(w.checkProcesses(), w.checkWithNoHost()...)
	case 1: // the next host is used and killed while it settles, beside the last one's agents
		w.Serve()
		w.workAndKill(w.random.IntN(80), false)
	}
	w.Serve()
	return append(broken, w.check()...)
}

func TestKillingTheHost(t *testing.T) {
	w := newWorld(t, 20)
	for round := 1; round <= *rounds; round++ {
		for _, broken := range w.round() {
			t.Errorf("round %d with seed %d: %s", round, *seed, broken)
		}
		if t.Failed() {
			return
		}
		if round%20 == 0 {
			t.Logf("%d rounds", round)
		}
	}
	w.Quit()
	tally := w.tally()
	t.Logf("%d rounds, %d kills: %v", *rounds, w.kills, tally)
	for _, needed := range []string{"turn completed", "turn stopped", "turn interrupted", "approval answered", "approval cancelled", "follow-ups seen"} {
		if tally[needed] == 0 && *rounds >= 10 {
			t.Errorf("the run is too tame: no %s", needed)
		}
	}
}

func (w *world) tally() map[string]int {
	tally := map[string]int{}
	for _, u := range w.users {
		tally["sends acknowledged"] += len(u.acknowledged)
		tally["sends repeated"] += u.repeats
		tally["follow-ups seen"] += len(u.followUps)
		for _, item := range u.checked {
			tally["items"]++
			if item.Turn != nil {
				tally["turn "+string(item.Turn.Verdict)]++
			} else {
				tally[string(item.Kind)+" "+string(item.State)]++
			}
		}
	}
	return tally
}
