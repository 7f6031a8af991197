package timeline

import (
	"slices"
	"strings"
	"sync"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

// A sink that holds this much makes its agent wait. One event of any size
// fits an empty sink.
const (
	sinkTransitions = 256
	sinkBytes       = 4 << 20
)

// Sink holds one chat's transitions until they are committed. It is safe for
// concurrent use, by one committer at a time.
type Sink struct {
	wake func(urgent bool)

	mu      sync.Mutex
	room    sync.Cond
	waiting []journal.Transition
	bytes   int
	text    *textBatch // streamed since the last transition
}

// textBatch is consecutive deltas of one item.
type textBatch struct {
	feed  *Feed
	first agent.Text
	at    time.Time
	all   strings.Builder
}

// NewSink returns a sink that calls wake when it gains something to commit.
// Streamed text is not urgent: waiting lets more of it share a row.
func NewSink(wake func(urgent bool)) *Sink {
	s := &Sink{wake: wake}
	s.room.L = &s.mu
	return s
}

// Add takes a transition of the host's own, even when the sink is full. It
// wakes nobody.
func (s *Sink) Add(steps ...journal.Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sealText()
	s.waiting = append(s.waiting, steps)
}

// Commit passes all that waits to write, and lets go of it unless storage failed.
func (s *Sink) Commit(write func([]journal.Transition) error) error {
	s.mu.Lock()
	s.sealText()
	taken, bytes := slices.Clone(s.waiting), s.bytes
	s.mu.Unlock()

	err := write(taken)
	if journal.Unsaved(err) {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting, s.bytes = slices.Delete(s.waiting, 0, len(taken)), s.bytes-bytes
	s.room.Broadcast()
	return err
}

// Empty reports whether nothing waits.
func (s *Sink) Empty() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.waiting) == 0 && s.text == nil
}

func (s *Sink) sealText() {
	if batch := s.text; batch != nil {
		batch.first.Delta = batch.all.String()
		s.waiting = append(s.waiting, batch.feed.Transition(batch.first, batch.at))
		s.text = nil
	}
}

// Feed is one process's way into a sink.
type Feed struct {
	Assembler
	sink *Sink
	// These are guarded by sink.mu.
	shut, held bool
}

// Feed returns the way in for the process that assembler speaks for.
func (s *Sink) Feed(assembler Assembler) *Feed { return &Feed{Assembler: assembler, sink: s} }

// Shut makes the feed take nothing new. What it has taken still lands.
func (f *Feed) Shut() {
	f.sink.mu.Lock()
	defer f.sink.mu.Unlock()
	f.shut = true
	f.sink.room.Broadcast()
}

// Hold makes the feed's events wait until it is released or shut.
func (f *Feed) Hold() (release func()) {
	hold := func(held bool) {
		f.sink.mu.Lock()
		defer f.sink.mu.Unlock()
		f.held = held
		f.sink.room.Broadcast()
	}
	hold(true)
	return func() { hold(false) }
}

// Emit takes an event whole, waiting while the sink is full.
func (f *Feed) Emit(event agent.Event) {
	if wake, urgent := f.take(event); wake {
		f.sink.wake(urgent)
	}
}

func (f *Feed) take(event agent.Event) (wake, urgent bool) {
	s := f.sink
	s.mu.Lock()
	defer s.mu.Unlock()
	for !f.shut && (f.held || s.full()) {
		s.room.Wait()
	}
	if f.shut {
		return false, false
	}
	s.bytes += weight(event)
	text, streamed := event.(agent.Text)
	if !streamed {
		s.sealText()
		s.waiting = append(s.waiting, f.Transition(event, time.Now()))
		return true, true
	}
	if s.text == nil || s.text.feed != f || s.text.first.Key != text.Key {
		s.sealText()
		s.text, wake = &textBatch{feed: f, first: text, at: time.Now()}, true
	}
	s.text.all.WriteString(text.Delta)
	return wake || s.full(), s.full()
}

func (s *Sink) full() bool { return len(s.waiting) >= sinkTransitions || s.bytes >= sinkBytes }

// weight counts the parts of an event that can be large.
func weight(event agent.Event) int {
	switch event := event.(type) {
	case agent.Text:
		return len(event.Delta)
	case agent.TextEnded:
		return len(event.Whole)
	case agent.Task:
		return len(event.Text)
	case agent.ToolCall:
		return len(event.Output) + toolWeight(&event.Tool)
	case agent.Asked:
		return len(event.Plan) + toolWeight(event.Tool)
	}
	return 0
}

func toolWeight(tool *chat.Tool) int {
	if tool == nil {
		return 0
	}
	bytes := len(tool.Subject) + len(tool.Input)
	for _, change := range tool.Changes {
		bytes += len(change.Patch)
	}
	return bytes
}
