package host

import (
	"testing"
	"time"

	"orca/chat"
)

// limitedChat has failed with a follow-up behind it, and goes on in five hours.
func limitedChat(r *rig) talk {
	c := queuedChat(r, "A")
	c.agent().finish(chat.Failed)
	r.must(r.SendLater(r.Context(), c.id, &chat.Later{At: time.Now().Add(5 * time.Hour), Text: "go on"}))
	return c
}

func TestChatGoesOnByItselfAtItsTimeEvenAfterARestart(t *testing.T) {
	story(t, func(r *rig) {
		c := limitedChat(r)
		r.restart()
		r.pass(5*time.Hour - time.Second)
		r.wantProcesses(1, 0)
		r.pass(time.Second)
		c.agent().finish(chat.Completed)
		c.wantHeard("go on", "A")
	})
}

func TestLaterMessageIsCancelled(t *testing.T) {
	for name, cancel := range map[string]func(talk){
		"outright": func(c talk) { c.must(c.SendLater(c.Context(), c.id, nil)) },
		"by a message": func(c talk) {
			c.send("now")
			c.agent().finish(chat.Completed)
		},
		"by closing": func(c talk) {
			c.must(c.CloseChat(c.Context(), c.id))
			c.must(c.Reopen(c.Context(), c.id))
		},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				c := limitedChat(r)
				cancel(c)
				r.pass(6 * time.Hour)
				if last := c.last(chat.KindMessage).Text; last == "go on" {
					r.Error("it was sent")
				}
			})
		})
	}
}

func TestLaterMessageThatFindsTheChatWorkingWaitsForTheTurn(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.must(r.SendLater(r.Context(), c.id, &chat.Later{At: time.Now().Add(time.Minute), Text: "go on"}))
		r.pass(time.Minute)
		c.agent().finish(chat.Completed)
		c.wantHeard("first", "go on")
	})
}

func TestStoppedTurnIsNotTakenUpByALaterMessage(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.must(r.SendLater(r.Context(), c.id, &chat.Later{At: time.Now().Add(time.Minute), Text: "go on"}))
		r.must(r.Stop(r.Context(), c.id))
		r.pass(time.Hour)
		if last := c.last(chat.KindMessage).Text; last != "first" {
			r.Errorf("%q was sent", last)
		}
	})
}
