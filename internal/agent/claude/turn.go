package claude

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// prompt is the message that was handed over and has no TurnEnded yet, if any.
type prompt struct {
	id    string
	state string // as the agent last reported it
	topic string // the start of its text
}

// turn is what is gathered between two results.
type turn struct {
	running   bool
	anchor    string
	repeated  []string // the messages that a compaction kept, which may be sent again
	retrying  bool
	signedOut bool   // Orca interrupted the retries of a refused key
	failure   string // the kind of failure that was reported
}

func (s *session) Prompt(ctx context.Context, message agent.Prompt) error {
	s.mu.Lock()
	s.prompt = prompt{id: message.ID, topic: quote.Detail(message.Text)}
	s.mu.Unlock()
	return s.send(ctx, userMessage(message, !s.invokes(message.Text) && !mentionsFile(message)))
}

func (s *session) Interrupt(ctx context.Context) error { return s.send(ctx, s.interruption()) }

func (s *session) interruption() controlFrame {
	return s.expect(controlBody{Subtype: "interrupt", CancelQueued: true}, ignore)
}

func (s *session) lifecycle(frame lifecycleFrame) {
	s.mu.Lock()
	ours := s.prompt.id != "" && frame.Prompt == s.prompt.id
	if ours {
		s.prompt.state = frame.State
	}
	s.mu.Unlock()

	switch {
	case !ours:
		s.followSteer(frame)
	case frame.State == "started": // a queued message is still lost in a crash
		s.emit(agent.Accepted{})
	case s.turn.running: // a result will follow
	case frame.State == "cancelled":
		s.endTurn(chat.Stopped, nil, frame.Prompt)
	case frame.State == "completed":
		s.endTurn(chat.Completed, nil, frame.Prompt)
	}
}

// startTurn waits for the model to be called. An init frame is too early: one
// may also precede the empty result that follows a resume.
func (s *session) startTurn() {
	if !s.turn.running {
		s.turn.running = true
		s.emit(agent.TurnStarted{})
	}
}

func (s *session) result(head envelope, frame resultFrame) {
	if !s.ready && frame.IsError {
		s.endHandshake(startFailure(frame))
		return
	}
	s.useCost(frame)
	if frame.Command != "" {
		s.noticeSettings()
	}

	s.mu.Lock()
	waiting := s.prompt
	s.mu.Unlock()
	switch {
	case waiting.id == "" && !s.turn.running:
	case waiting.id != "" && !waiting.answeredBy(frame):
		// The agent began a turn just ahead of the prompt. To the host the two are one.
		s.turn = turn{retrying: s.turn.retrying}
	default:
		s.identify(head.Session)
		verdict, cause := s.turn.verdict(head.Subtype, frame, s.limits.lifted)
		s.endTurn(verdict, cause, waiting.id)
	}
}

func (p prompt) answeredBy(frame resultFrame) bool {
	switch {
	case slices.Contains(frame.Prompts, p.id):
		return true
	case p.state == "": // from a version that doesn't follow prompts, or one that hasn't read it yet
		return frame.Origin == nil && len(frame.Prompts) == 0 && (frame.Steps > 0 || frame.IsError)
	default:
		return p.state != "queued"
	}
}

// verdict never goes by the subtype alone, which calls an API failure a success.
func (t turn) verdict(subtype string, frame resultFrame, lifted time.Time) (chat.Verdict, *chat.Refusal) {
	aborted := strings.HasPrefix(frame.Terminal, "aborted")
	switch {
	case aborted && t.signedOut:
		return chat.Failed, chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: signIn})
	case aborted:
		return chat.Stopped, nil
	case frame.IsError || frame.StopReason == "refusal":
		return chat.Failed, t.cause(subtype, frame, lifted)
	default:
		return chat.Completed, nil
	}
}

func (s *session) endTurn(verdict chat.Verdict, cause *chat.Refusal, promptID string) {
	s.mu.Lock()
	if s.prompt.id == promptID {
		s.prompt = prompt{}
	}
	maps.DeleteFunc(s.cards, func(_ string, c card) bool { return !c.Background })
	s.mu.Unlock()
	maps.DeleteFunc(s.calls, func(_ string, c *call) bool { return !c.delegated })

	ended := agent.TurnEnded{Verdict: verdict, Cause: cause, Anchor: s.turn.anchor}
	s.turn = turn{}
	s.emit(ended)
}
