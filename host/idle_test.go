package host

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

// restingChat has finished a turn, and its agent is alive.
func restingChat(r *rig) talk {
	c := r.workingChat()
	c.agent().finish(chat.Completed)
	return c
}

func TestUnusedChatLosesItsAgentAndItsMemory(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		r.pass(30*time.Minute - time.Second)
		r.wantProcesses(1, 1)
		r.pass(time.Second)
		r.wantProcesses(1, 0)
		r.wantNoneInMemory()
		c.wantStatus(chat.Idle, chat.Completed)

		c.send("next")
		if resume := c.agent().launch.Resume; resume != "session" {
			r.Errorf("resumed %q", resume)
		}
	})
}

func TestAnyUseKeepsAnAgent(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		r.pass(idleLimit - time.Minute)
		r.must(r.SaveDraft(r.Context(), c.id, typed("typing")))
		r.pass(idleLimit - time.Minute)
		r.wantProcesses(1, 1)
	})
}

func TestSilentWorkIsNeverIdle(t *testing.T) {
	for name, hold := range map[string]func(*puppet){
		"turn": func(*puppet) {},
		"card": func(p *puppet) { p.ask() },
		"background task": func(p *puppet) {
			p.do(agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running}, agent.TurnEnded{Verdict: chat.Completed})
		},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				r.puppets.settings.IdleAgents = 0
				hold(r.workingChat().agent())
				r.pass(2 * idleLimit)
				r.wantProcesses(1, 1)
			})
		})
	}
}

func TestOldestIdleAgentGoesFirst(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.settings.IdleAgents = 2
		first := restingChat(r)
		restingChat(r)
		first.send("again")
		r.puppets.all()[0].finish(chat.Completed)
		r.wantProcesses(2, 2)

		restingChat(r)
		r.wantProcesses(3, 2)
		if !r.puppets.all()[1].Gone(r.Context()) {
			r.Error("the agent that was idle longest is alive")
		}
	})
}

func TestLateEventKeepsAnIdleAgentOnlyIfItIsWork(t *testing.T) {
	for alive, event := range []agent.Event{
		agent.Identified{Session: "session"},
		agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running},
	} {
		story(t, func(r *rig) {
			c := restingChat(r)
			r.post(c.id, func(resting *conversation) {
				c.agent().emit(event)
				resting.retire()
			})
			r.pass(time.Second)
			r.wantProcesses(1, alive)
		})
	}
}

func TestMachineStaysAwakeWhileAnyChatWorks(t *testing.T) {
	story(t, func(r *rig) {
		want := func(on bool) {
			r.Helper()
			if r.awake.on.Load() != on {
				r.Fatalf("kept awake: %t", !on)
			}
		}
		one, other := r.workingChat().agent(), r.workingChat().agent()
		one.finish(chat.Completed)
		want(true)
		other.ask()
		want(false)
		other.do(agent.Unasked{Key: "card"})
		want(true)

		r.crash(func() {
			other.takeToEnd(time.Second)
			r.awake.ever.Store(false)
		})
		r.pass(time.Minute)
		if r.awake.ever.Load() {
			r.Error("a restored status kept the machine awake")
		}
	})
}
