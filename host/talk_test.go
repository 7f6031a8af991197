package host

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing/synctest"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/hosting"
)

// talk is one chat of a rig.
type talk struct {
	*rig
	id chat.ID
}

func (r *rig) newChat() talk {
	r.Helper()
	record, err := r.Create(r.Context(), puppetAgent, r.folder)
	r.must(err)
	return talk{r, record.ID}
}

// workingChat has sent "first", which its agent has accepted.
func (r *rig) workingChat() talk {
	r.Helper()
	c := r.newChat()
	c.send("first")
	c.agent().begin()
	return c
}

func (c talk) agent() *puppet { return c.puppets.last() }

func typed(text string) chat.Content { return chat.Content{Text: text} }

func (c talk) send(text string) {
	c.Helper()
	c.must(c.Send(c.Context(), c.id, uuid.NewString(), typed(text)))
}

func (c talk) stop() {
	c.Helper()
	c.must(c.Stop(c.Context(), c.id))
}

func (c talk) items() []chat.Item {
	c.Helper()
	items, err := readAll(c.Context(), c.Front, c.id)
	c.must(err)
	return items
}

var everything = chat.Range{At: chat.End, Before: 10000}

func readAll(ctx context.Context, h hosting.Front, id chat.ID) ([]chat.Item, error) {
	update, err := h.Watch(id, everything).Next(ctx)
	if err != nil {
		return nil, err
	}
	return update.Page.Items, nil
}

func (c talk) last(kind chat.Kind) chat.Item {
	c.Helper()
	for _, item := range slices.Backward(c.items()) {
		if item.Kind == kind {
			return item
		}
	}
	c.Fatalf("no %s in the history", kind)
	return chat.Item{}
}

// wantHistory compares the history with one line for each item.
func (c talk) wantHistory(want ...string) {
	c.Helper()
	var got []string
	for _, item := range c.items() {
		got = append(got, describe(item))
	}
	if !slices.Equal(got, want) {
		c.Fatalf("the history is\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func describe(item chat.Item) string {
	line := fmt.Sprintf("%s %s", item.Kind, item.State)
	if item.Kind == chat.KindTurn && !item.Open() {
		line = "turn " + string(item.Turn.Verdict)
	}
	if item.Text != "" {
		line += ": " + item.Text
	}
	if item.Cause != nil {
		line += " (" + string(item.Cause.Reason) + ")"
	}
	return line
}

func (c talk) summary() chat.Summary {
	c.Helper()
	for _, summary := range c.list().Changed {
		if summary.ID == c.id {
			return summary
		}
	}
	c.Fatal("the chat is not listed")
	return chat.Summary{}
}

func (c talk) wantStatus(status chat.Status, verdict chat.Verdict) {
	c.Helper()
	if got := c.summary(); got.Status != status || got.Verdict != verdict {
		c.Fatalf("the chat is %q, last %q; want %q, last %q", got.Status, got.Verdict, status, verdict)
	}
}

func (c talk) wantHeard(want ...string) {
	c.Helper()
	if got := c.agent().heard(); !slices.Equal(got, want) {
		c.Fatalf("the agent heard %q, want %q", got, want)
	}
}

func (c talk) queue() chat.Queue {
	c.Helper()
	update, err := c.Watch(c.id, latest).Next(c.Context())
	c.must(err)
	return *update.Queue
}

// The states of a queue, for wantQueue.
const flowing, paused = false, true

func (c talk) wantQueue(isPaused bool, want ...string) {
	c.Helper()
	queue := c.queue()
	var got []string
	for _, followUp := range queue.FollowUps {
		got = append(got, followUp.Text)
	}
	if !slices.Equal(got, want) || queue.Paused != isPaused {
		c.Fatalf("the queue is %q, paused %t; want %q, paused %t", got, queue.Paused, want, isPaused)
	}
}

// statusLog is each status that a watcher of the list saw a chat in, with its
// verdict when idle. One that is seen twice running counts once.
type statusLog struct {
	talk
	mu   sync.Mutex
	seen []string
}

func (c talk) watchStatus() *statusLog {
	log, watch := &statusLog{talk: c}, c.WatchStatuses()
	go func() {
		for {
			update, err := watch.Next(context.Background())
			if err != nil {
				return
			}
			for _, summary := range update.Changed {
				log.add(summary)
			}
		}
	}()
	synctest.Wait()
	return log
}

func (l *statusLog) add(summary chat.Summary) {
	l.mu.Lock()
	defer l.mu.Unlock()
	line := string(summary.Status)
	if summary.Status == chat.Idle {
		line += " " + string(summary.Verdict)
	}
	if summary.ID == l.id {
		l.seen = slices.Compact(append(l.seen, line))
	}
}

func (l *statusLog) want(want ...string) {
	l.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Equal(l.seen, want) {
		l.Fatalf("the chat read %q, want %q", l.seen, want)
	}
}
