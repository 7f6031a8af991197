package host

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/host/internal/status"
	"orca/internal/agent"
	"orca/internal/hosting"
)

// follower is a subscriber that applies each update as it comes.
type follower struct {
	mu   sync.Mutex
	view chat.History
}

// follow goes on until the host closes.
func follow(watch hosting.Watch) *follower {
	f := &follower{}
	go func() {
		for {
			update, err := watch.Next(context.Background())
			if err != nil {
				return
			}
			f.mu.Lock()
			f.view.Apply(update)
			f.mu.Unlock()
		}
	}()
	synctest.Wait()
	return f
}

func (f *follower) items() []chat.Item {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.view.Items())
}

func TestWatchLoadsOlderPagesWithoutAGap(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		for i := range 5 {
			c.agent().do(agent.ToolCall{Key: strconv.Itoa(i), State: chat.Done})
		}
		watch := r.Watch(c.id, chat.Range{At: chat.End, Before: 2})
		f := follow(watch)
		if got := len(f.items()); got != 2 {
			r.Fatalf("the first page has %d items", got)
		}

		watch.Load(chat.Range{At: f.items()[0].Position, Before: 100})
		c.agent().finish(chat.Completed)
		if diff := cmp.Diff(c.items(), f.items()); diff != "" {
			r.Error(diff)
		}
	})
}

func TestStreamedTextSharesRowsAndLeavesTheListAlone(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		statuses, history := r.WatchStatuses(), r.Watch(c.id, latest)
		_, err := statuses.Next(r.Context())
		r.must(err)
		_, err = history.Next(r.Context())
		r.must(err)

		for range 300 {
			c.agent().do(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "x"})
			r.pass(time.Millisecond)
		}
		update, err := history.Next(r.Context())
		r.must(err)
		if rows, want := len(update.Rows), int(300*time.Millisecond/textBatch); rows != want {
			r.Errorf("300 deltas made %d rows, want %d", rows, want)
		}
		soon, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		if change, err := statuses.Next(soon); err == nil {
			r.Errorf("the list changed: %+v", change)
		}
	})
}

// chaos does anything to one chat, in any order, while storage comes and goes.
type chaos struct {
	talk
	follower *follower
	sends    int
	stored   []string // the messages whose send was acknowledged
}

func (c *chaos) follow() { c.follower = follow(c.Watch(c.id, everything)) }

func (c *chaos) actions() map[string]func(*rapid.T) {
	c.follow()
	return map[string]func(*rapid.T){
		"send":  c.sendNext,
		"emit":  c.emit,
		"emit2": c.emit,
		"stop":  func(*rapid.T) { _ = c.Stop(c.Context(), c.id) },
		"answer": func(t *rapid.T) {
			_ = c.Answer(c.Context(), c.id, chat.Position(rapid.IntRange(1, 30).Draw(t, "card")), chat.Answer{Choice: "yes"})
		},
		"resume": func(*rapid.T) { _ = c.Resume(c.Context(), c.id) },
		"steer": func(*rapid.T) {
			if len(c.queue().FollowUps) > 0 {
				_ = c.Steer(c.Context(), c.id, c.followUp(0))
			}
		},
		"close": func(*rapid.T) {
			if c.CloseChat(c.Context(), c.id) == nil {
				c.must(c.Reopen(c.Context(), c.id))
			}
		},
		"cling":   func(*rapid.T) { c.agent().refuseToExit() },
		"exit":    func(*rapid.T) { c.puppets.releaseAll() },
		"storage": func(t *rapid.T) { c.failWrites(rapid.IntRange(0, 2).Draw(t, "fails") == 0) },
		"wait": func(t *rapid.T) {
			c.pass(rapid.SampledFrom([]time.Duration{textBatch, storageRetry, interruptLimit}).Draw(t, "for"))
		},
		"crash": func(*rapid.T) {
			c.crash(func() {})
			c.follow()
		},
		"": func(*rapid.T) { c.check() },
	}
}

func (c *chaos) sendNext(*rapid.T) {
	c.sends++
	text := fmt.Sprint("message ", c.sends)
	if c.Send(c.Context(), c.id, text, typed(text)) == nil {
		c.stored = append(c.stored, text)
	}
}

func (c *chaos) emit(t *rapid.T) {
	if _, alive := c.puppets.count(); alive == 0 {
		return
	}
	key := strconv.Itoa(rapid.IntRange(0, 2).Draw(t, "key"))
	c.agent().do(rapid.SampledFrom([]agent.Event{
		agent.Accepted{},
		agent.TurnStarted{},
		agent.Steered{ID: c.agent().lastPrompt().ID},
		agent.Dropped{ID: c.agent().lastPrompt().ID},
		agent.Text{Key: "text" + key, Kind: chat.KindReply, Delta: "word "},
		agent.TextEnded{Key: "text" + key, Kind: chat.KindReply},
		agent.Withdrawn{Key: "text" + key},
		agent.ToolCall{Key: "tool" + key, State: chat.Running},
		agent.ToolCall{Key: "tool" + key, State: chat.Done, Output: "ok"},
		agent.Asked{Key: "card" + key, Kind: chat.KindApproval, Card: chat.Card{Choices: []chat.Choice{{ID: "yes"}}}},
		agent.Task{Key: "task" + key, Kind: chat.KindTask, State: chat.Running},
		agent.TurnEnded{Verdict: chat.Completed},
	}).Draw(t, "event"))
}

func (c *chaos) check() {
	synctest.Wait()
	fresh := c.items()
	if diff := cmp.Diff(fresh, c.follower.items(), cmpopts.EquateEmpty()); diff != "" {
		c.Fatalf("the subscriber differs from a fresh read:\n%s", diff)
	}
	var messages, heard []string
	for _, item := range fresh {
		if item.Kind == chat.KindMessage {
			messages = append(messages, item.Text)
		}
	}
	for _, followUp := range c.queue().FollowUps {
		messages = append(messages, followUp.Text)
	}
	if diff := cmp.Diff(c.stored, messages, cmpopts.SortSlices(func(a, b string) bool { return a < b })); diff != "" {
		c.Fatalf("the messages differ from those acknowledged:\n%s", diff)
	}
	for _, p := range c.puppets.all() {
		p.set(func() {
			for _, prompt := range p.prompts {
				heard = append(heard, prompt.Text)
			}
		})
	}
	if slices.Sort(heard); len(slices.Compact(slices.Clone(heard))) != len(heard) {
		c.Fatalf("a message was sent twice: %q", heard)
	}
	if _, alive := c.puppets.count(); alive > 1 {
		c.Fatalf("%d processes are alive", alive)
	}
}

func TestSubscriberEqualsAFreshReadWhateverFails(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		dir := t.TempDir()
		rapid.SyncTest(rt, func(rt *rapid.T) {
			withRig(rt, dir, func(r *rig) {
				r.puppets.able, r.puppets.settings.Queueing = rapid.Bool().Draw(rt, "able"), rapid.Bool().Draw(rt, "queueing")
				c := &chaos{talk: r.workingChat(), stored: []string{"first"}}
				rt.Repeat(c.actions())

				r.failWrites(false)
				r.pass(interruptLimit)
				c.check()
				open := slices.DeleteFunc(c.items(), func(item chat.Item) bool { return !item.Open() })
				if got, want := c.summary().Status, status.Of(open); got != want {
					rt.Fatalf("the chat reads %q and is %q", got, want)
				}
				if _, alive := r.puppets.count(); alive == 0 && len(open) > 0 {
					rt.Fatalf("no agent is alive, and these are open: %+v", open)
				}
			})
		})
	})
}
