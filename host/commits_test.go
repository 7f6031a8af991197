package host

import (
	"slices"
	"sync/atomic"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

// scenario is one afternoon of a chat, told by a user who tries again after a
// refusal and an agent that answers whatever it is given.
type scenario struct {
	*chaos
}

// try repeats a command while storage refuses it.
func (s scenario) try(command func() error) {
	s.Helper()
	err := command()
	for err != nil && chat.RefusalOf(err).Reason == chat.CannotSave {
		s.check()
		s.pass(storageRetry)
		err = command()
	}
	s.must(err)
	s.settle()
}

func (s scenario) settle() {
	s.check()
	s.pass(storageRetry)
	s.check()
}

func (s scenario) say(text string) {
	s.try(func() error {
		err := s.Send(s.Context(), s.id, text, typed(text))
		if err == nil {
			s.stored = append(s.stored, text)
		}
		return err
	})
}

func (s scenario) act(events ...agent.Event) {
	s.agent().do(events...)
	s.settle()
}

func (s scenario) play() {
	s.say("one")
	s.act(agent.Identified{Session: "session"}, agent.Text{Key: "a", Kind: chat.KindReply, Delta: "Let me "})
	s.act(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "look."})
	s.say("two")
	s.say("three")
	s.agent().ask()
	s.settle()
	s.try(func() error {
		return s.Answer(s.Context(), s.id, s.last(chat.KindApproval).Position, chat.Answer{Choice: "yes"})
	})
	s.act(agent.ToolCall{Key: "t", State: chat.Done, Output: "ok"}, agent.TurnEnded{Verdict: chat.Completed})
	s.act(agent.ToolCall{Key: "u", State: chat.Running})
	s.try(func() error { return s.Stop(s.Context(), s.id) })
	s.pass(interruptLimit + storageRetry)
	s.try(func() error { return s.Resume(s.Context(), s.id) })
	s.act(agent.Accepted{})
	s.restart()
	s.follow()
	s.settle()
	s.say("four")
	s.act(agent.TurnEnded{Verdict: chat.Completed})
}

func TestAnyOneFailedCommitChangesNothing(t *testing.T) {
	for failing, fired := int64(1), true; fired; failing++ {
		story(t, func(r *rig) {
			s := scenario{&chaos{talk: r.newChat()}}
			s.follow()
			var commits atomic.Int64
			r.failWrite.Store(new(func() bool { return commits.Add(1) == failing }))
			r.Logf("commit %d fails", failing)
			s.play()

			s.wantHistory("message accepted: one", "reply completed: Let me look.", "approval answered", "tool completed: ok", "turn completed",
				"message accepted: two", "tool cancelled", "turn stopped",
				"message accepted: three", "turn interrupted", "message accepted: four", "turn completed")
			s.wantStatus(chat.Idle, chat.Completed)
			r.wantTrouble("")
			var heard []string
			for _, p := range r.puppets.all() {
				heard = append(heard, p.heard()...)
			}
			if want := []string{"one", "card yes", "two", "interrupt", "three", "four"}; !slices.Equal(heard, want) {
				r.Fatalf("the agents heard %q", heard)
			}
			if fired = commits.Load() >= failing; !fired && failing < 25 {
				r.Fatalf("the scenario has only %d commits", commits.Load())
			}
		})
	}
}
