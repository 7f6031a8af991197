package host

import (
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestSixStopsOfAStubbornAgentShowAtOnceAndLeaveOtherChatsAlone(t *testing.T) {
	story(t, func(r *rig) {
		other := r.workingChat()
		otherAgent, deaf := other.agent(), r.workingChat()
		deafAgent := deaf.agent()
		r.puppets.mute = true
		starting := r.newChat()
		starting.send("hello")
		for range 6 {
			deaf.stop()
			starting.stop()
			if !deaf.summary().Stopping {
				r.Errorf("the summary is %+v", deaf.summary())
			}
		}
		starting.wantHistory("message not_sent: hello (stoppedFirst)")
		otherAgent.do(agent.TextEnded{Key: "1", Kind: chat.KindReply, Whole: "still here"})
		other.wantHistory("message accepted: first", "turn running", "reply completed: still here")

		r.pass(interruptLimit)
		if heard := slices.Concat(deafAgent.heard(), otherAgent.heard()); !slices.Equal(heard, []string{"first", "interrupt", "first"}) {
			r.Errorf("the two agents heard %q", heard)
		}
		deaf.wantStatus(chat.Idle, chat.Stopped)
		other.wantStatus(chat.Working, "")
		r.wantProcesses(3, 1)
	})
}
