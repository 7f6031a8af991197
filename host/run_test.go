package host

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestAgentThatExitsFailsItsTurnWithItsLastWords(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.ToolCall{Key: "t", State: chat.Running}, agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running})
		c.agent().ask()
		c.agent().do(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "Half"})
		c.agent().exit()

		c.wantHistory("message accepted: first", "tool failed", "task cancelled", "approval cancelled",
			"reply completed: Half", "turn failed (agentExited)")
		c.wantStatus(chat.Idle, chat.Failed)
		if detail := c.last(chat.KindTurn).Cause.Facts.Detail; detail != "exit status 1" {
			r.Errorf("the detail is %q", detail)
		}
	})
}

func TestUnacknowledgedMessageIsUnknownAndNeverResent(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		c.send("hello")
		c.agent().exit()
		r.pass(handshakeLimit)
		c.wantHistory("message unknown: hello", "turn failed (agentExited)")
		r.wantProcesses(1, 0)
	})
}

func TestNextSendResumesInANewProcess(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.TextEnded{Key: "1", Kind: chat.KindReply, Whole: "one"})
		c.agent().finish(chat.Completed)
		c.agent().exit()
		c.wantStatus(chat.Idle, chat.Completed)

		c.send("second")
		c.agent().do(agent.TextEnded{Key: "1", Kind: chat.KindReply, Whole: "two"})
		c.wantHistory("message accepted: first", "reply completed: one", "turn completed",
			"message accepted: second", "turn running", "reply completed: two")
		if resume := c.agent().launch.Resume; resume != "session" {
			r.Errorf("resumed %q", resume)
		}
	})
}

func TestStartThatNeverFinishesIsEnded(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.mute = true
		c := r.newChat()
		c.send("hello")
		r.pass(handshakeLimit)
		c.wantHistory("message not_sent: hello (agentStartTimedOut)")
		r.wantProcesses(1, 0)
	})
}

func TestExitDuringTheStartIsNotTriedAgain(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.mute = true
		c := r.newChat()
		c.send("A")
		c.send("B")
		c.agent().exit()
		c.wantHistory("message not_sent: A (agentStartFailed)")
		c.wantQueue(paused, "B")
		r.wantProcesses(1, 0)
	})
}

func TestBackgroundTaskOutlivesItsTurnAndIsNotWork(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running, Title: "dev server"})
		c.agent().finish(chat.Completed)
		c.wantHistory("message accepted: first", "task running", "turn completed")
		if got := c.summary(); got.Status != chat.Idle || got.Doing.Subject != "dev server" {
			r.Errorf("summary is %+v", got)
		}

		c.agent().do(agent.Task{Key: "b", State: chat.Done}, agent.TurnStarted{})
		c.wantStatus(chat.Working, chat.Completed)
	})
}
