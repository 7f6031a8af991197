package bench

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/bench/streamer"
)

// longestPause is the longest that a streaming chat may go without new text. Its text comes in batches, about 30 ms apart.
const longestPause = 50 * time.Millisecond

// bystander is a chat that streams steadily, and the moments at which its text reached a reader.
type bystander struct {
	*stage
	mu       sync.Mutex
	arrivals []time.Time
}

func (s *stage) bystander() *bystander {
	b, id := &bystander{stage: s}, s.newChat()
	s.send(id, streamer.Prompt(streamer.Endless, 500))
	s.follow(id, isReplying)
	watch := s.client.Watch(id, chat.Range{At: chat.End, Before: 1})
	s.keepReading(func(ctx context.Context) error {
		_, err := watch.Next(ctx)
		b.mu.Lock()
		defer b.mu.Unlock()
		if err == nil {
			b.arrivals = append(b.arrivals, time.Now())
		}
		return err
	})
	s.sleep(time.Second)
	return b
}

// keepReading reads until it fails or the row ends.
func (s *stage) keepReading(read func(context.Context) error) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.cleanup(cancel)
	go func() {
		for read(ctx) == nil {
			continue
		}
	}()
}

// gaps returns the times between arrivals that some work overlaps.
func (b *bystander) gaps(work func()) (gaps []time.Duration) {
	arrived := func() []time.Time {
		b.mu.Lock()
		defer b.mu.Unlock()
		return b.arrivals
	}
	first := len(arrived())
	work()
	last := len(arrived())
	b.await("more text", func() bool { return len(arrived()) > last })
	for i, all := first, arrived(); i <= last; i++ {
		gaps = append(gaps, all[i].Sub(all[i-1]))
	}
	return gaps
}

// measureStatusChange sets the longest gap in a stream after another chat's short turn against that after nothing.
func measureStatusChange(r *rig) {
	const window = 3 * time.Second // in which all that the turn made due is written
	s := r.stage(tenfold)
	s.serve()
	statuses, id := s.client.WatchStatuses(), s.newChat()
	s.keepReading(func(ctx context.Context) error {
		_, err := statuses.Next(ctx)
		return err
	})
	b := s.bystander()
	var changed, still []time.Duration
	for range scaled(r, 11, 3) {
		changed = append(changed, slices.Max(b.gaps(func() {
			s.send(id, "Go on.")
			s.sleep(window)
		})))
		still = append(still, slices.Max(b.gaps(func() { s.sleep(window) })))
	}
	r.add(line{
		fmt.Sprintf("One status change with %d listed: the longest gap in another chat's text", s.Listed), "no pause (" + duration(longestPause) + ")",
		fmt.Sprintf("%s in the worst try, %s in the median one", duration(slices.Max(changed)), duration(median(changed))),
		atMost(slices.Max(changed), longestPause),
	})
	r.add(line{work: "The same with no change", measured: duration(slices.Max(still)) + " and " + duration(median(still))})
}

func measureRewindAndDelete(r *rig) {
	s := r.stage(usual)
	s.serve()
	b := s.bystander()
	quiet := b.gaps(func() { s.sleep(scaled(r, 20*time.Second, 5*time.Second)) })

	var rewinds []time.Duration
	rewinding := b.gaps(func() {
		for range 9 {
			position := s.messageFromEnd(s.Largest, 3)
			rewinds = append(rewinds, s.timeFromRest(func() {
				must(s.client.Rewind(r.ctx, s.Largest, position, uuid.NewString(), chat.Content{Text: "Try another way."}))
			}))
			s.follow(s.Largest, isIdle)
			s.sleep(2 * time.Second) // to read the reply
		}
	})
	const limit = 10 * time.Millisecond
	r.add(line{
		"Rewind near the end of the largest chat", duration(limit),
		fmt.Sprintf("%s, and %s at worst", duration(median(rewinds)), duration(slices.Max(rewinds))), atMost(median(rewinds), limit),
	})
	r.addTime("The longest gap in another chat's text meanwhile", slices.Max(rewinding), longestPause)
	r.addTime("The same while that chat is deleted", slices.Max(b.gaps(func() { must(s.client.Delete(r.ctx, s.Largest)) })), longestPause)
	r.addTime("The same while the index drops its words", slices.Max(b.gaps(s.awaitIndex)), longestPause)
	r.add(line{work: "The same with nothing else to do", measured: fmt.Sprintf("%s, where the usual gap is %s", duration(slices.Max(quiet)), duration(median(quiet)))})
}

// messageFromEnd returns the position of an idle chat's nth last message.
func (s *stage) messageFromEnd(id chat.ID, n int) chat.Position {
	page := get(s.client.Watch(id, chat.Range{At: chat.End, Before: 25 * n}).Next(s.ctx)).Page
	messages := slices.DeleteFunc(page.Items, func(item chat.Item) bool { return item.Kind != chat.KindMessage })
	return messages[max(len(messages)-n, 0)].Position
}
