package host

import (
	"testing"

	"orca/chat"
)

func TestCloseEndsTheAgentAndKeepsTheHistory(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.send("waiting")
		r.must(r.CloseChat(r.Context(), c.id))
		r.wantProcesses(1, 0)
		closed, err := r.Closed(r.Context())
		if err != nil || len(closed) != 1 || len(r.list().Changed) != 0 {
			r.Fatalf("closed: %v, %v; listed: %v", closed, err, r.list())
		}

		r.must(r.Reopen(r.Context(), c.id))
		c.wantHistory("message accepted: first", "turn stopped")
		c.wantQueue(paused, "waiting")
		c.wantStatus(chat.Idle, chat.Stopped)
	})
}

func TestDeleteRemovesTheChatOnceItsAgentIsGone(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().refuseToExit()
		r.wantRefusal(r.Delete(r.Context(), c.id), chat.ExitUnverified)

		c.agent().exit()
		r.pass(exitPoll)
		r.must(r.Delete(r.Context(), c.id))
		_, err := readAll(r.Context(), r.Front, c.id)
		r.wantRefusal(err, chat.ChatNotFound)
		r.wantRefusal(r.Reopen(r.Context(), c.id), chat.ChatNotFound)
	})
}
