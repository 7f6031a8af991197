package host

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

func TestStopInterruptsInPlace(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().ask()
		c.send("waiting")
		c.stop()
		if got := c.summary(); got.Status != chat.Working || !got.Stopping {
			r.Errorf("summary is %+v", got)
		}

		c.agent().finish(chat.Completed) // as some agents call a cancelled turn
		c.wantHistory("message accepted: first", "approval cancelled", "turn stopped")
		c.wantQueue(paused, "waiting")
		c.wantHeard("first", "interrupt")
		r.wantProcesses(1, 1)
	})
}

func TestStopEndsTheProcessWhereAnInterruptIsNotEnough(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.abilities = agent.Abilities{StopEndsProcess: true}
		c := r.workingChat()
		c.stop()
		c.send("next")
		c.agent().finish(chat.Stopped)

		c.wantHistory("message accepted: first", "turn stopped", "message sent: next", "turn running")
		c.wantHeard("next")
		r.wantProcesses(2, 1)
	})
}

func TestIgnoredStopEscalatesOnce(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		for range 6 {
			c.stop()
		}
		r.pass(3*time.Second - time.Millisecond)
		r.wantProcesses(1, 1)
		r.pass(time.Millisecond)
		r.wantProcesses(1, 0)
		c.wantHeard("first", "interrupt")
		c.wantStatus(chat.Idle, chat.Stopped)
	})
}

func TestStopBindsOnlyTheTurnThatItFound(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.stop()
		c.agent().finish(chat.Stopped)
		c.send("next")
		r.pass(2 * interruptLimit)
		r.wantProcesses(1, 1)
		c.wantStatus(chat.Working, chat.Stopped)
	})
}

func TestStopReachesATurnThatTheAgentStartedAfterAStop(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.stop()
		c.agent().finish(chat.Stopped)
		c.agent().do(agent.TurnStarted{})
		c.stop()
		c.wantHeard("first", "interrupt", "interrupt")
	})
}

func TestStopDoesNothingToAnIdleChat(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().finish(chat.Completed)
		c.stop()
		c.wantHeard("first")
		c.wantStatus(chat.Idle, chat.Completed)
	})
}

func TestStopIsHeardDuringTheStart(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.mute = true
		c := r.newChat()
		c.send("hello")
		c.stop()
		c.wantHistory("message not_sent: hello (stoppedFirst)")
		c.wantStatus(chat.Idle, "")
		r.wantProcesses(1, 0)
	})
}

func TestQuitInterruptsAndEndsEveryAgent(t *testing.T) {
	story(t, func(r *rig) {
		c, other := r.workingChat(), r.workingChat()
		other.send("waiting")
		other.agent().emit(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "not yet committed"})
		closing := r.Host
		r.restart()

		r.wantProcesses(2, 0)
		c.wantStatus(chat.Idle, chat.Interrupted)
		other.wantHistory("message accepted: first", "reply completed: not yet committed", "turn interrupted")
		other.wantQueue(paused, "waiting")
		r.wantRefusal(closing.Send(r.Context(), c.id, "late", typed("hello")), chat.HostClosed)
	})
}
