package host

import (
	"testing"
	"time"

	"orca/chat"
)

// unprovenChat has been stopped, and its agent would not exit.
func unprovenChat(r *rig) talk {
	c := r.workingChat()
	c.agent().refuseToExit()
	c.stop()
	r.pass(interruptLimit)
	return c
}

func TestMessagesWaitUnderOneNoteForAnUnprovenExit(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		c.wantStatus(chat.Idle, chat.Unconfirmed)
		c.send("A")
		c.send("B")
		r.pass(time.Minute)
		c.wantHistory("message accepted: first", "turn unconfirmed",
			"message queued: A", "note completed (previousExitUnverifiable)")
		c.wantQueue(flowing, "B")
		c.wantStatus(chat.Working, chat.Unconfirmed)
		r.wantProcesses(1, 1)
		if ends := c.agent().ends; ends != 2 {
			r.Errorf("the stop was tried %d times, want once and once for the message", ends)
		}

		c.agent().exit()
		r.pass(time.Second)
		c.wantHeard("A")
		r.wantProcesses(2, 1)
	})
}

func TestOwedStopOutlivesARestart(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		r.restart()
		c.send("next")
		r.wantProcesses(1, 1)

		c.agent().exit()
		r.pass(time.Second)
		c.wantHeard("next")
	})
}
