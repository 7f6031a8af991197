// Package heard lets an adapter's tests run it with its real agent, wait for its events and look back over them.
package heard

import (
	"slices"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

// Patience only turns a hang into a failure.
const Patience = 2 * time.Minute

// Log is the events of one session.
type Log struct {
	// Events is closed by the test when Serve returns.
	Events chan agent.Event
	// Seen has been taken from Events. A test may empty it.
	Seen []agent.Event
	t    testing.TB
}

// Holder is a Log, or a rig that embeds one.
type Holder interface{ log() *Log }

func (l *Log) log() *Log { return l }

// New returns an empty log.
func New(t testing.TB) *Log { return &Log{t: t, Events: make(chan agent.Event, 4096)} }

// Emit is for the session.
func (l *Log) Emit(event agent.Event) { l.Events <- event }

// Await takes events up to the first E that matches.
func Await[E agent.Event](h Holder, match ...func(E) bool) E {
	l := h.log()
	l.t.Helper()
	timeout := time.After(Patience)
	for {
		select {
		case event, open := <-l.Events:
			if !open {
				l.t.Fatalf("the agent exited before a %T, after %+v", *new(E), l.Seen)
			}
			l.Seen = append(l.Seen, event)
			if e, is := event.(E); is && (len(match) == 0 || match[0](e)) {
				return e
			}
		case <-timeout:
			l.t.Fatalf("no %T came after %+v", *new(E), l.Seen)
		}
	}
}

// All returns each E that was seen.
func All[E agent.Event](h Holder) (events []E) {
	for _, event := range h.log().Seen {
		if e, is := event.(E); is {
			events = append(events, e)
		}
	}
	return events
}

// Last returns the latest E that was seen, and fails the test if there is none.
func Last[E agent.Event](h Holder) E {
	l := h.log()
	l.t.Helper()
	events := All[E](l)
	if len(events) == 0 {
		l.t.Fatalf("no %T in %+v", *new(E), l.Seen)
	}
	return events[len(events)-1]
}

// WantEnd waits for the turn to end, which it must with that verdict.
func (l *Log) WantEnd(verdict chat.Verdict) agent.TurnEnded {
	l.t.Helper()
	ended := Await[agent.TurnEnded](l)
	if ended.Verdict != verdict {
		l.t.Fatalf("the turn ended %s (%v), not %s", ended.Verdict, ended.Cause, verdict)
	}
	return ended
}

// Effects returns those of a card's choices, in order.
func Effects(asked agent.Asked) (effects []chat.Effect) {
	for _, choice := range asked.Card.Choices {
		effects = append(effects, choice.Effect)
	}
	return effects
}

// Prose folds the events into the replies and reasoning that a reader is left with.
func (l *Log) Prose() (lines []string) {
	var keys []string
	texts := map[string]string{}
	put := func(key string, kind chat.Kind, text string) {
		if texts[key] == "" {
			keys, texts[key] = append(keys, key), string(kind)+": "
		}
		texts[key] += text
	}
	for _, event := range l.Seen {
		switch e := event.(type) {
		case agent.Text:
			if e.Kind != chat.KindTool {
				put(e.Key, e.Kind, e.Delta)
			}
		case agent.TextEnded:
			put(e.Key, e.Kind, "")
			if e.Whole != "" {
				texts[e.Key] = string(e.Kind) + ": " + e.Whole
			}
		case agent.Withdrawn:
			delete(texts, e.Key)
		}
	}
	for _, key := range keys {
		if texts[key] != "" {
			lines = append(lines, texts[key])
		}
	}
	return lines
}

// Pick answers a card with its choice that has an effect, and fails the test if there is none.
func Pick(t testing.TB, session agent.Session, asked agent.Asked, effect chat.Effect, reason string) {
	t.Helper()
	i := slices.Index(Effects(asked), effect)
	if i < 0 {
		t.Fatalf("no %s among %+v", effect, asked.Card.Choices)
	}
	if err := session.Answer(t.Context(), asked.Key, chat.Answer{Choice: asked.Card.Choices[i].ID, Reason: reason}); err != nil {
		t.Fatal(err)
	}
}
