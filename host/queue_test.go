package host

import (
	"strconv"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

// queuedChat is working, with these follow-ups behind it.
func queuedChat(r *rig, texts ...string) talk {
	c := r.workingChat()
	for _, text := range texts {
		c.send(text)
	}
	return c
}

func (c talk) followUp(index int) int64 { return c.queue().FollowUps[index].ID }

func TestFollowUpIsNotInTheHistoryUntilItGoesOut(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A", "B")
		c.wantHistory("message accepted: first", "turn running")
		c.wantQueue(flowing, "A", "B")
		if got := c.summary().FollowUps; got != 2 {
			r.Errorf("the summary counts %d follow-ups", got)
		}
	})
}

func TestChatIsNeverIdleBetweenFollowUps(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		shown := c.watchStatus()
		c.agent().finish(chat.Completed)
		c.wantHeard("first", "A")
		shown.want("working")
		c.wantStatus(chat.Working, chat.Completed)
	})
}

func TestFollowUpsAreEditedAndDeletedInPlace(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A", "B", "C")
		a, b := c.followUp(0), c.followUp(1)
		r.must(r.EditFollowUp(r.Context(), c.id, a, typed("A2")))
		r.must(r.DeleteFollowUp(r.Context(), c.id, b))
		r.wantRefusal(r.EditFollowUp(r.Context(), c.id, a, typed(" ")), chat.MessageEmpty)
		r.wantRefusal(r.EditFollowUp(r.Context(), c.id, a, typed(strings.Repeat("x", chat.MaxMessage+1))), chat.MessageTooLarge)
		c.wantQueue(flowing, "A2", "C")

		c.agent().finish(chat.Completed)
		c.wantHeard("first", "A2")
		r.wantRefusal(r.EditFollowUp(r.Context(), c.id, a, typed("late")), chat.FollowUpGone)
		r.wantRefusal(r.DeleteFollowUp(r.Context(), c.id, a), chat.FollowUpGone)
		r.wantRefusal(r.Steer(r.Context(), c.id, b), chat.FollowUpGone)
		c.wantHeard("first", "A2")
	})
}

func TestSteerCutsTheTurnShortAndLeavesTheRestOfTheQueue(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A", "B")
		r.must(r.Steer(r.Context(), c.id, c.followUp(1)))
		c.agent().finish(chat.Stopped)
		c.wantHistory("message accepted: first", "turn stopped", "message sent: B", "turn running")
		c.wantQueue(flowing, "A")
		c.wantHeard("first", "interrupt", "B")
	})
}

func TestQueueIsKeptAndPausedUntilResume(t *testing.T) {
	for name, cut := range map[string]func(talk){
		"stop": func(c talk) {
			c.stop()
			c.agent().finish(chat.Stopped)
		},
		"failed turn": func(c talk) { c.agent().finish(chat.Failed) },
		"agent exit":  func(c talk) { c.agent().exit() },
		"quit":        func(c talk) { c.restart() },
		"crash":       func(c talk) { c.crash(func() {}) },
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				c := queuedChat(r, "A", "B")
				cut(c)
				r.pass(idleCheckEvery)
				c.wantQueue(paused, "A", "B")
				if got := c.summary(); got.Status != chat.Idle || !got.Paused {
					r.Fatalf("summary is %+v", got)
				}

				r.must(r.Resume(r.Context(), c.id))
				c.wantQueue(flowing, "B")
				if got := describe(c.last(chat.KindMessage)); got != "message sent: A" {
					r.Errorf("the last message is %q", got)
				}
			})
		})
	}
}

func TestNewMessageLeavesAPausedQueuePaused(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		c.agent().finish(chat.Failed)
		c.send("next")
		c.agent().finish(chat.Completed)
		c.wantHeard("first", "next")
		c.wantQueue(paused, "A")

		r.must(r.DeleteFollowUp(r.Context(), c.id, c.followUp(0)))
		c.wantQueue(flowing)
	})
}

func TestClosedChatsQueueStaysPut(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		r.must(r.CloseChat(r.Context(), c.id))
		r.wantRefusal(r.Resume(r.Context(), c.id), chat.ChatClosed)
		r.wantRefusal(r.Steer(r.Context(), c.id, c.followUp(0)), chat.ChatClosed)
		c.wantQueue(paused, "A")
		r.wantProcesses(1, 0)
	})
}

func TestFullQueueRefusesWithoutSpendingTheClientID(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		for i := range chat.MaxFollowUps {
			c.send(strconv.Itoa(i))
		}
		r.wantRefusal(r.Send(r.Context(), c.id, "key", typed("one more")), chat.QueueFull)

		c.agent().finish(chat.Completed)
		r.must(r.Send(r.Context(), c.id, "key", typed("one more")))
		if queue := c.queue().FollowUps; len(queue) != chat.MaxFollowUps || queue[len(queue)-1].Text != "one more" {
			r.Errorf("the queue has %d, the last %+v", len(queue), queue[len(queue)-1])
		}
	})
}

func TestClientIDOfAFollowUpHoldsAfterItIsDeleted(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.must(r.Send(r.Context(), c.id, "key", typed("A")))
		r.must(r.Send(r.Context(), c.id, "key", typed("A")))
		c.wantQueue(flowing, "A")
		r.must(r.DeleteFollowUp(r.Context(), c.id, c.followUp(0)))
		r.must(r.Send(r.Context(), c.id, "key", typed("A")))
		c.wantQueue(flowing)
	})
}

func TestWithQueueingOffASendIsAMessageAtOnce(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.settings.Queueing = false
		c := queuedChat(r, "A")
		c.agent().do(agent.ToolCall{Key: "t", State: chat.Done})
		c.wantQueue(flowing)
		c.wantHistory("message accepted: first", "turn running", "message queued: A", "tool completed")

		c.agent().finish(chat.Completed)
		c.wantHistory("message accepted: first", "tool completed", "turn completed", "message sent: A", "turn running")
	})
}

func TestSendAfterStopIsAMessageThatGoesOutWhenTheStopLands(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		c.stop()
		c.send("instead")
		c.wantHistory("message accepted: first", "turn running", "message queued: instead")

		c.agent().finish(chat.Stopped)
		c.wantHeard("first", "interrupt", "instead")
		c.wantQueue(paused, "A")
	})
}
