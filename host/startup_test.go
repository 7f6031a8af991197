package host

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

func TestRestartListsChatsWithAHistoryOrADraft(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "All done."})
		c.agent().finish(chat.Completed)
		drafted := r.newChat()
		r.must(r.SaveDraft(r.Context(), drafted.id, "unsent"))
		r.newChat()
		r.restart()

		if list := r.list().Changed; len(list) != 2 {
			r.Fatalf("listed %+v", list)
		}
		if got := c.summary(); got.Status != chat.Idle || got.Verdict != chat.Completed || got.Preview != "All done." {
			r.Errorf("summary is %+v", got)
		}
		drafted.wantStatus(chat.Idle, "")
	})
}

func TestCrashIsSettledOnceTheSurvivorIsEnded(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.pass(time.Minute)
		c.agent().do(agent.ToolCall{Key: "t", State: chat.Running})
		c.agent().ask("card")
		c.send("waiting")
		r.crash(func() {
			c.agent().set(func() { c.agent().endTakes = 5 * time.Second })
			r.pass(time.Hour)
		})
		c.wantStatus("", "")

		r.pass(5 * time.Second)
		r.wantProcesses(1, 0)
		c.wantHistory("message accepted: first", "tool failed", "approval cancelled", "turn interrupted")
		c.wantQueue(paused, "waiting")
		if got := c.summary(); got.Status != chat.Idle || got.Took != time.Minute {
			r.Errorf("summary is %+v", got)
		}
	})
}

func TestSendDuringTheLeaseCheckGoesOutAfterIt(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.crash(func() { c.agent().set(func() { c.agent().endTakes = 5 * time.Second }) })
		c.send("next")
		c.wantStatus(chat.Working, "")
		r.wantProcesses(1, 1)

		r.pass(5 * time.Second)
		c.wantHistory("message accepted: first", "turn interrupted", "message sent: next", "turn running")
	})
}

func TestSurvivorThatWillNotEndIsUnconfirmed(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.crash(c.agent().refuseToExit)
		c.wantStatus(chat.Idle, chat.Unconfirmed)

		c.agent().exit()
		r.pass(time.Second)
		c.wantStatus(chat.Idle, chat.Unconfirmed)
	})
}
