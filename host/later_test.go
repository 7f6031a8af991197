package host

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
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

func TestLaterMessageResumesOnlyWhatTheLimitStopped(t *testing.T) {
	for limited, heard := range map[bool][]string{true: {"go on", "goal active win"}, false: {"go on"}} {
		story(t, func(r *rig) {
			r.puppets.able = true
			c := queuedChat(r, "A")
			c.stop()
			c.agent().finish(chat.Stopped)
			c.agent().do(agent.TurnStarted{}, agent.GoalChanged{Goal: &chat.Goal{Objective: "win", State: chat.GoalBlocked, Limited: limited}})
			c.agent().finish(chat.Failed)
			r.must(r.SendLater(r.Context(), c.id, &chat.Later{At: time.Now().Add(time.Hour), Text: "go on"}))
			r.restart()
			r.pass(time.Hour)
			c.agent().finish(chat.Completed)
			c.wantHeard(heard...)
			c.wantQueue(paused, "A")
		})
	}
}

func TestLaterMessageResumesAQueueThatTheUserHadResumed(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A", "B")
		c.stop()
		c.agent().finish(chat.Stopped)
		r.must(r.Resume(r.Context(), c.id))
		c.agent().finish(chat.Failed)
		r.must(r.SendLater(r.Context(), c.id, &chat.Later{At: time.Now(), Text: "go on"}))
		c.wantQueue(flowing, "B")
	})
}

func TestClearNeverBecomesAMessage(t *testing.T) {
	story(t, func(r *rig) {
		c := limitedChat(r)
		r.wantRefusal(r.Rewind(r.Context(), c.id, c.message("first"), "", typed("/clear")), chat.ClearIsNoMessage)
		r.wantRefusal(r.EditFollowUp(r.Context(), c.id, c.queue().FollowUps[0].ID, typed(" /clear\n")), chat.ClearIsNoMessage)
		r.wantRefusal(r.SendLater(r.Context(), c.id, &chat.Later{At: time.Now(), Text: "/clear"}), chat.ClearIsNoMessage)
		c.wantHeard("first")
		c.wantQueue(paused, "A")
	})
}
