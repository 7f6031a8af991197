package host

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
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
		c.wantEnds(c.agent(), 2) // once, and once for the message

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

func (c talk) wantEnds(p *puppet, want int) {
	c.Helper()
	if got := p.timesEnded(); got != want {
		c.Fatalf("the stop was tried %d times, want %d", got, want)
	}
}

func TestRetryThatProvesTheExitLetsTheMessageOutWithNoNote(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		c.agent().yield()
		c.send("next")
		c.wantHistory("message accepted: first", "turn unconfirmed", "message sent: next", "turn running")
		r.wantProcesses(2, 1)
	})
}

func TestStopWithdrawsAWaitingMessageAndStaysOwed(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		c.send("A")
		c.stop()
		c.wantStatus(chat.Idle, chat.Unconfirmed)

		c.send("B")
		c.wantHistory("message accepted: first", "turn unconfirmed", "message not_sent: A (stoppedFirst)",
			"note completed (previousExitUnverifiable)", "message queued: B")
		r.wantProcesses(1, 1)
	})
}

func TestWhatWouldReachTheAgentRetriesOnceAndIsRefused(t *testing.T) {
	for name, test := range map[string]struct {
		undone chat.Operation
		call   func(talk) error
	}{
		"answer":    {chat.Answering, func(c talk) error { return c.Answer(c.Context(), c.id, 1, chat.Answer{Choice: "yes"}) }},
		"move":      {chat.Changing, func(c talk) error { return c.Move(c.Context(), c.id, c.profile) }},
		"afresh":    {chat.Changing, func(c talk) error { return c.StartAfresh(c.Context(), c.id) }},
		"options":   {chat.Changing, func(c talk) error { return c.SetOptions(c.Context(), c.id, chat.Options{Model: "large"}) }},
		"goal":      {chat.Changing, func(c talk) error { return c.SetGoal(c.Context(), c.id, nil) }},
		"rewind":    {chat.Rewinding, func(c talk) error { return c.rewind("first", "other") }},
		"stop task": {chat.StoppingTask, func(c talk) error { return c.StopTask(c.Context(), c.id, 1) }},
		"delete":    {chat.Deleting, func(c talk) error { return c.Delete(c.Context(), c.id) }},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				c := unprovenChat(r)
				err := test.call(c)
				r.wantRefusal(err, chat.ExitUnverified)
				if refusal := chat.RefusalOf(err); refusal.Code != chat.CodeOwnership || refusal.Facts.Undone != test.undone {
					r.Errorf("the refusal is %+v", *refusal)
				}
				c.wantEnds(c.agent(), 2)
				c.wantHistory("message accepted: first", "turn unconfirmed")
			})
		})
	}
}

func TestChangeWhoseRetryProvesTheExitAppliesToTheNextStart(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		c.agent().yield()
		r.must(r.Move(r.Context(), c.id, r.profile))
		c.send("next")
		if dir := c.agent().launch.Dir; dir != r.profile {
			r.Errorf("the agent runs in %q", dir)
		}
	})
}

func TestOnlyMessagesOperationsAndTheIdleCheckRetry(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		stubborn := c.agent()
		r.must(r.Rename(r.Context(), c.id, "name"))
		r.must(r.SaveDraft(r.Context(), c.id, typed("draft")))
		c.wantEnds(stubborn, 1)

		r.must(r.Send(r.Context(), c.id, "key", typed("message")))
		r.must(r.Send(r.Context(), c.id, "key", typed("message")))
		c.wantEnds(stubborn, 2)

		c.send("follow-up")
		r.must(r.EditFollowUp(r.Context(), c.id, c.followUp(0), typed("edited")))
		c.wantEnds(stubborn, 2)
		r.must(r.Steer(r.Context(), c.id, c.followUp(0)))
		c.wantEnds(stubborn, 3)

		r.pass(2 * idleCheckEvery)
		c.wantEnds(stubborn, 5)
	})
}

func TestMessageAfterAnUnprovenCloseIsDelivered(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().refuseToExit()
		for _, text := range []string{"before the second close", "after it"} {
			r.must(r.CloseChat(r.Context(), c.id))
			r.must(r.Reopen(r.Context(), c.id))
			c.send(text)
		}

		c.agent().exit()
		r.pass(time.Second)
		c.wantHistory("message accepted: first", "turn unconfirmed", "message not_sent: before the second close (closedFirst)",
			"note completed (previousExitUnverifiable)", "message sent: after it", "turn running")
	})
}

func TestProcessCountsAsEndedWhenItWasAskedTo(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().takeToEnd(9 * time.Second)
		r.pass(time.Minute)
		r.must(r.CloseChat(r.Context(), c.id))
		r.pass(time.Minute)
		if turn := c.last(chat.KindTurn); turn.Turn.Verdict != chat.Stopped || turn.Ended.Sub(turn.Began) != time.Minute {
			r.Errorf("the turn is %s after %s", turn.Turn.Verdict, turn.Ended.Sub(turn.Began))
		}
	})
}

func TestEachUnprovenProcessHasItsOwnStopAndNote(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		old := c.agent()
		c.send("A")
		old.exit()
		r.pass(time.Second)
		second := c.agent()
		r.pass(idleCheckEvery)
		c.wantEnds(second, 0)

		second.refuseToExit()
		c.stop()
		r.pass(interruptLimit)
		c.send("B")
		r.pass(time.Minute)
		c.wantEnds(old, 2)
		r.wantProcesses(2, 1)
		c.wantHistory("message accepted: first", "turn unconfirmed", "note completed (previousExitUnverifiable)",
			"message unknown: A", "turn unconfirmed", "message queued: B", "note completed (previousExitUnverifiable)")
	})
}

func TestCheckThatDoesNotAnswerIsNoProof(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().takeToEnd(2 * endLimit)
		c.stop()
		c.send("next")
		r.pass(interruptLimit + 15*time.Second)
		c.wantStatus(chat.Working, chat.Unconfirmed)
		r.wantProcesses(1, 1)
		r.pass(2 * endLimit)
	})
}

func TestUnprovenProcessWritesNothingMore(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		c.agent().do(agent.TurnStarted{})
		c.wantStatus(chat.Idle, chat.Unconfirmed)
	})
}

func TestMessageWaitsWhileOnlyTheLeaseCannotBeReleased(t *testing.T) {
	story(t, func(r *rig) {
		c := unprovenChat(r)
		c.send("next")
		r.failWrites(true)
		c.agent().exit()
		r.pass(time.Minute)
		r.wantProcesses(1, 0)
		r.wantTrouble(chat.CannotSave)
		r.wantRefusal(r.Rename(r.Context(), c.id, "name"), chat.CannotSave)

		r.failWrites(false)
		r.pass(storageRetry)
		c.wantHeard("next")
	})
}
