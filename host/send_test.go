package host

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/internal/agent"
)

func TestMessageGoesThroughItsDeliveryStates(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		c.send("Fix the\nbuild")
		c.wantHistory("message sent: Fix the\nbuild", "turn running")
		c.wantHeard("Fix the\nbuild")

		c.agent().do(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "**Done**"})
		c.agent().finish(chat.Completed)
		c.wantHistory("message accepted: Fix the\nbuild", "reply completed: **Done**", "turn completed")
		c.wantStatus(chat.Idle, chat.Completed)
		if got := c.summary(); got.Name != "Fix the build" || got.Preview != "Done" || !got.Unread {
			r.Errorf("summary is %+v", got)
		}
	})
}

func TestChatWorksFromTheSendWhileItsAgentStarts(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.mute = true
		c := r.newChat()
		c.send("hello")
		c.wantHistory("message queued: hello")
		c.wantStatus(chat.Working, "")
	})
}

func TestClientIDSentAgainMakesNoSecondMessage(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.must(r.Send(r.Context(), c.id, "one", typed("hello")))
		c.agent().finish(chat.Completed)
		r.restart()
		r.must(r.CloseChat(r.Context(), c.id))

		r.must(r.Send(r.Context(), c.id, "one", typed("hello")))
		c.wantHistory("message accepted: hello", "turn completed")
	})
}

func TestMessagesSentDuringATurnGoOutOneATurn(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.send("A")
		c.send("B")
		c.agent().do(agent.ToolCall{Key: "t", State: chat.Done})
		c.wantHeard("first")

		c.agent().finish(chat.Completed)
		c.wantHeard("first", "A")
		c.agent().finish(chat.Completed)
		c.wantHistory("message accepted: first", "tool completed", "turn completed",
			"message accepted: A", "turn completed", "message sent: B", "turn running")
		r.wantProcesses(1, 1)
	})
}

func TestSendRefusals(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.wantRefusal(r.Send(r.Context(), c.id, "a", typed(" \n")), chat.MessageEmpty)
		r.wantRefusal(r.Send(r.Context(), c.id, "b", typed(strings.Repeat("x", chat.MaxMessage+1))), chat.MessageTooLarge)
		r.wantRefusal(r.Send(r.Context(), "nobody", "c", typed("hello")), chat.ChatNotFound)
		r.must(r.CloseChat(r.Context(), c.id))
		r.wantRefusal(r.Send(r.Context(), c.id, "d", typed("hello")), chat.ChatClosed)
		c.wantHistory()
		r.wantProcesses(0, 0)
	})
}

func TestSendClearsOnlyTheDraftThatItSent(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		for _, step := range []struct{ send, draft string }{{"other", "hello"}, {"hello", ""}} {
			r.must(r.SaveDraft(r.Context(), c.id, typed("hello")))
			c.send(step.send)
			if draft, err := r.Draft(r.Context(), c.id); draft.Text != step.draft || err != nil {
				r.Errorf("after sending %q the draft is %+v, %v", step.send, draft, err)
			}
		}
	})
}

func TestMissingAgentKeepsTheMessageForRetry(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.refusal = chat.Refuse(chat.AgentMissing, chat.Facts{})
		c := r.newChat()
		c.send("hello")
		c.wantHistory("message not_sent: hello (agentMissing)")
		if got := c.summary(); got.Status != chat.Idle || got.Trouble == nil || got.Trouble.Facts.Agent != "Puppet" {
			r.Errorf("summary is %+v", got)
		}

		r.puppets.refusal = nil
		r.must(r.Retry(r.Context(), c.id, c.last(chat.KindMessage).Position))
		c.wantHistory("message sent: hello", "turn running")
		r.wantRefusal(r.Retry(r.Context(), c.id, c.last(chat.KindMessage).Position), chat.ItemNotFound)
	})
}

func TestSignedOutAgentKeepsTheMessageAndIsStartedAnew(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.TurnEnded{Verdict: chat.Failed, Cause: chat.Refuse(chat.AgentSignedOut, chat.Facts{})})
		c.wantHistory("message not_sent: first (agentSignedOut)")
		r.wantProcesses(1, 0)
	})
}

func TestMissingFolderIsNamedAndAnotherCanBePicked(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.must(os.Remove(r.folder))
		c.send("hello")
		c.wantHistory("message not_sent: hello (folderMissing)")
		r.wantProcesses(0, 0)
		message := c.last(chat.KindMessage)
		if message.Cause.Facts.Path != r.folder {
			r.Errorf("the cause names %q", message.Cause.Facts.Path)
		}

		other := t.TempDir()
		r.must(r.Move(r.Context(), c.id, other))
		r.must(r.Retry(r.Context(), c.id, message.Position))
		if dir := c.agent().launch.Dir; dir != other {
			r.Errorf("the agent runs in %q", dir)
		}
	})
}

func TestCardIsAnsweredOnce(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().ask()
		if got := c.summary(); got.Status != chat.Waiting || got.Doing.Subject != "go test" || !got.Unread {
			r.Errorf("summary is %+v", got)
		}
		card := c.last(chat.KindApproval).Position

		r.wantRefusal(r.Answer(r.Context(), c.id, card, chat.Answer{Choice: "maybe"}), chat.AnswerInvalid)
		r.must(r.Answer(r.Context(), c.id, card, chat.Answer{Choice: "yes"}))
		r.wantRefusal(r.Answer(r.Context(), c.id, card, chat.Answer{Choice: "no"}), chat.CardClosed)
		c.wantHeard("first", "card yes")
		c.wantStatus(chat.Working, "")
	})
}

func TestOldAnswerNeverReachesANewProcess(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().ask()
		old := c.last(chat.KindApproval).Position
		c.agent().exit()
		c.send("again")
		c.agent().ask()

		r.wantRefusal(r.Answer(r.Context(), c.id, old, chat.Answer{Choice: "yes"}), chat.CardClosed)
		c.wantHeard("again")
	})
}

func TestSlowSettingsHoldUpNoOtherChat(t *testing.T) {
	story(t, func(r *rig) {
		busy, other := r.workingChat(), r.newChat()
		read, renamed := make(chan struct{}), make(chan error, 1)
		r.puppets.onRead.Store(new(func() { <-read }))
		go func() { _ = r.Send(r.Context(), busy.id, "", chat.Content{Text: "next"}) }()
		synctest.Wait()
		go func() { renamed <- r.Rename(r.Context(), other.id, "Renamed") }()
		synctest.Wait()
		if len(renamed) == 0 {
			r.Errorf("the rename waits for the settings")
		}
		close(read)
		synctest.Wait()
		busy.wantQueue(flowing, "next")
	})
}
