package host

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

// steeredChat has handed "A" into its running turn.
func steeredChat(r *rig) (c talk, steer string) {
	r.puppets.able = true
	c = queuedChat(r, "A")
	r.must(r.Steer(r.Context(), c.id, c.followUp(0)))
	return c, c.agent().lastPrompt().ID
}

func TestSteerStandsWhereTheModelReadIt(t *testing.T) {
	story(t, func(r *rig) {
		c, steer := steeredChat(r)
		c.agent().do(agent.ToolCall{Key: "t", State: chat.Done})
		c.wantHistory("message accepted: first", "turn running", "message sent: A", "tool completed")

		c.agent().do(agent.Steered{ID: steer}, agent.TurnEnded{Verdict: chat.Completed})
		c.wantHistory("message accepted: first", "tool completed", "message accepted: A", "turn completed")
		c.wantHeard("first", "steer A")
		r.wantRefusal(r.Rewind(r.Context(), c.id, c.last(chat.KindMessage).Position, "", typed("B")), chat.ItemNotFound)
	})
}

func TestDroppedSteerComesBack(t *testing.T) {
	story(t, func(r *rig) {
		c, steer := steeredChat(r)
		c.stop()
		c.agent().finish(chat.Stopped)
		c.wantHistory("message accepted: first", "message unknown: A", "turn stopped")
		c.agent().do(agent.Dropped{ID: steer})
		c.wantHistory("message accepted: first", "message not_sent: A (steerDropped)", "turn stopped")

		r.must(r.Retry(r.Context(), c.id, c.last(chat.KindMessage).Position))
		c.agent().do(agent.Dropped{ID: steer})
		c.wantHistory("message accepted: first", "turn stopped", "message sent: A", "turn running")
	})
}

func TestSteerThatMissesItsTurnMayOpenTheNext(t *testing.T) {
	story(t, func(r *rig) {
		c, steer := steeredChat(r)
		c.send("B")
		c.agent().finish(chat.Completed)
		c.wantStatus(chat.Working, chat.Completed)
		c.wantHeard("first", "steer A")

		c.agent().do(agent.TurnStarted{})
		c.agent().do(agent.Steered{ID: steer})
		c.wantHeard("first", "steer A")
		c.agent().finish(chat.Completed)
		c.wantHeard("first", "steer A", "B")
	})
}

func TestStopEndsAnAgentThatNeverAnswersASteer(t *testing.T) {
	story(t, func(r *rig) {
		c, _ := steeredChat(r)
		c.agent().finish(chat.Completed)
		c.stop()
		c.wantHistory("message accepted: first", "message unknown: A", "turn completed")
		r.wantProcesses(1, 0)
	})
}

func TestWithQueueingOffEverySendSteersOnceTheTurnHasBegun(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.able, r.puppets.settings.Queueing = true, false
		c := r.newChat()
		for _, text := range []string{"first", "A", "/tmp/x", "/compact", "B"} {
			c.send(text)
		}
		c.agent().do(agent.Offered{Offer: chat.Offer{Commands: []chat.Command{{Name: "compact"}}}})
		c.wantHeard("first")
		c.agent().begin()
		c.wantHeard("first", "steer A", "steer /tmp/x")
	})
}
