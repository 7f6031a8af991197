package acp

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/internal/agent"
)

// FuzzServe gives a session any lines as its agent's output, beside a user who
// keeps it in a turn and answers every card. The seeds are the scenarios.
func FuzzServe(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for i, path := range paths {
		var output strings.Builder
		for _, line := range readScenario(path) {
			if text, written := strings.CutPrefix(line, "< "); written {
				output.WriteString(text + "\n")
			} else if update, written := strings.CutPrefix(line, "~ "); written {
				output.WriteString(updateLine(update))
			}
		}
		f.Add(output.String(), uint8(i))
	}
	f.Fuzz(func(t *testing.T, output string, whim uint8) {
		synctest.Test(t, func(t *testing.T) { playAgainst(t, output, int(whim)) })
	})
}

func playAgainst(t *testing.T, output string, whim int) {
	c := contract{kinds: map[string]string{}, cards: map[string]chat.Card{}}
	session := Adapter{}.Prepare(agent.Launch{Dir: "/project", Untitled: true}, func(event agent.Event) {
		if err := c.admit(event); err != nil {
			t.Errorf("%s: %v", brief(event), err)
		}
	})
	stdout, write := io.Pipe()
	served, handshake := make(chan error), make(chan error, 1)
	go func() { served <- session.Serve(io.Discard, stdout) }()
	go func() { handshake <- session.Handshake(context.Background()) }()
	ready := false
	for i, line := range strings.Split(output, "\n") {
		synctest.Wait()
		if len(handshake) > 0 {
			ready = <-handshake == nil
		}
		if ready {
			c.use(t, session, whim+i)
		}
		fmt.Fprintln(write, line)
	}
	write.Close()
	if err := <-served; err != nil {
		t.Error(err)
	}
	c.served = true
	_ = session.Interrupt(t.Context())
}

// contract follows a session's events, and knows which may come next.
type contract struct {
	kinds          map[string]string // of the items, by key
	cards          map[string]chat.Card
	inTurn, served bool
}

// use does one of the things that the host might do now.
func (c *contract) use(t *testing.T, session agent.Session, whim int) {
	var err error
	switch {
	case !c.inTurn:
		err = session.Prompt(t.Context(), agent.Prompt{Text: "Go"})
	case whim%29 == 28:
		err = session.Interrupt(t.Context())
	case whim%31 == 30:
		err = session.(agent.Configurer).Configure(t.Context(), chat.Options{Model: "b", Mode: "plan"})
	default:
		for key, card := range c.cards {
			delete(c.cards, key)
			err = session.Answer(t.Context(), key, chat.Answer{Choice: card.Choices[whim%len(card.Choices)].ID, Reason: "No"})
		}
	}
	if err != nil {
		t.Error(err)
	}
}

const closed = "closed"

func (c *contract) admit(event agent.Event) error {
	broken := c.served
	switch e := event.(type) {
	case agent.TurnStarted:
		broken, c.inTurn = broken || c.inTurn, true
	case agent.TurnEnded:
		broken, c.inTurn = broken || !c.inTurn || len(c.cards) > 0 || (e.Verdict == chat.Failed) != (e.Cause != nil), false
	case agent.Text:
		broken = broken || !c.moves(e.Key, string(e.Kind), "", string(e.Kind))
	case agent.TextEnded:
		broken = broken || !c.moves(e.Key, closed, string(e.Kind))
	case agent.ToolCall:
		broken = broken || !c.moves(e.Key, "tool", "", "tool")
	case agent.Withdrawn:
		broken = broken || !c.moves(e.Key, closed, "tool")
	case agent.Task:
		broken = broken || !c.moves(e.Key, "task", "", "task") || e.State == chat.Denied
	case agent.Asked:
		broken, c.cards[e.Key] = broken || !c.moves(e.Key, "card", "") || len(e.Card.Choices) == 0, e.Card
	case agent.Unasked:
		broken = broken || !c.moves(e.Key, closed, "card")
		delete(c.cards, e.Key)
	case agent.Identified:
		broken = broken || e.Session == ""
	case agent.Note:
		broken = broken || e.Cause == nil
	case agent.Offered:
		broken = broken || e.Can == nil
	}
	if broken {
		return fmt.Errorf("out of contract, after %+v", *c)
	}
	return nil
}

// moves gives an item its next kind, and reports whether it had one of those allowed.
func (c *contract) moves(key, to string, from ...string) bool {
	was := c.kinds[key]
	c.kinds[key] = to
	return key != "" && slices.Contains(from, was)
}
