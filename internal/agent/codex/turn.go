package codex

import (
	"context"
	"encoding/base64"

	"orca/chat"
	"orca/internal/agent"
)

// turn is a turn as the chat sees it. It outlasts Codex's own while a plan
// waits for its answer, and while Stop ends the commands.
type turn struct {
	open     bool
	awaited  bool // Codex has been asked for a turn, and has yet to start it
	stopping bool
	verdict  chat.Verdict // once it is over
	prompt   string       // the id of the message that began it
	anchor   string
	texts    []*text // unfinished
	plan     proposal
	retrying bool
	// compaction is the key of the note on one that is under way.
	compaction string
	// held is what Codex's own turn began with, once other options have been set.
	held chat.Options
}

// turnState is one of Codex's turns.
type turnState struct {
	ID, Status string
	RootTurnID string // the chat's turn that a subagent works for
	Error      turnError
}

// input is a piece of a message.
type input struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
	URL  string `json:"url,omitempty"`
	Name string `json:"name,omitempty"`
	Path string `json:"path,omitempty"`
}

// message starts a turn, or with Turn steers one.
type message struct {
	threadRef
	Turn  string  `json:"expectedTurnId,omitempty"`
	ID    string  `json:"clientUserMessageId,omitempty"`
	Input []input `json:"input"`
}

func (s *session) message(prompt agent.Prompt) message {
	m := message{threadRef: s.main.ref(), ID: prompt.ID}
	if prompt.Text != "" {
		m.Input = append(m.Input, input{Type: "text", Text: prompt.Text})
	}
	for _, image := range prompt.Images {
		m.Input = append(m.Input, input{Type: "image", URL: "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)})
	}
	return m
}

// maxImageBytes bounds a message's images together. Codex sends them back in one
// frame, a third larger, which has to stay within wire.MaxFrame.
const maxImageBytes = 80 << 20

// oversized returns nil for a message that can be sent.
func oversized(prompt agent.Prompt) *chat.Refusal {
	size := 0
	for _, image := range prompt.Images {
		size += len(image.Data)
	}
	if size <= maxImageBytes {
		return nil
	}
	return chat.Refuse(chat.ImagesTooLarge, chat.Facts{Limit: maxImageBytes})
}

func (s *session) Prompt(_ context.Context, prompt agent.Prompt) error {
	return s.do(func() {
		s.begin()
		s.turn.prompt = prompt.ID
		name, arguments, invoked := s.offer().Invoked(prompt.Text)
		switch refusal := oversized(prompt); {
		case refusal != nil && s.main.turn != "": // a goal has just started one
			s.emit(agent.Note{Cause: refusal})
		case refusal != nil:
			s.finish(chat.Failed, refusal)
		case invoked:
			s.invoke(name, arguments, prompt)
		default:
			s.start("turn/start", s.message(prompt))
		}
	})
}

func (s *session) begin() {
	if !s.turn.open {
		s.turn = turn{open: true}
		s.emit(agent.TurnStarted{})
		s.tellNotices()
	}
}

// start makes a request that has Codex run a turn. If a goal has just started
// one, a message joins that.
func (s *session) start(method string, params any) {
	s.turn.awaited = s.main.turn == ""
	request(s, method, params, func(_ struct{}, err error) {
		switch {
		case err == nil:
		case s.turn.awaited:
			s.finish(chat.Failed, s.cause(turnError{Message: err.Error()}))
		default:
			s.notice(err.Error())
		}
	})
}

func (s *session) turnStarted(started turnState) {
	s.withdrawPlan()
	s.begin()
	s.main.turn, s.turn.awaited = started.ID, false
	if s.turn.stopping {
		s.pauseGoal()
		s.stopTurn()
	}
	s.sendSteers()
}

func (s *session) turnCompleted(ended turnState) {
	if !s.turn.open {
		return
	}
	s.main.turn, s.turn.awaited = "", false
	s.releaseOptions()
	s.reach(ended.ID)
	s.endTexts()
	s.endRetries()
	s.withdrawCards(func(c *card) bool { return !c.Card.Background })
	if ended.Status == "interrupted" && !s.turn.stopping { // by Codex itself
		s.notice(ended.Error.explanation())
		s.pauseGoal()
		s.turn.stopping = true
	}
	if s.turn.stopping {
		s.endCommands(s.main, s.stopLanded)
		return
	}
	s.leaveCalls(s.main)
	if ended.Status == "failed" {
		s.finish(chat.Failed, s.cause(ended.Error))
		return
	}
	s.dropSteers(func(st *steer) bool { return st.state == taken })
	if len(s.steers) > 0 || !s.propose() {
		s.finish(chat.Completed, nil)
	}
}

// reach records that Codex has saved something of a turn.
func (s *session) reach(turn string) {
	s.identify()
	if turn != "" && turn != s.turn.anchor && s.turn.open {
		s.turn.anchor = turn
		s.emit(agent.Anchored{Anchor: turn})
	}
}

func (s *session) identify() {
	if !s.identified {
		s.identified = true
		s.emit(agent.Identified{Session: s.main.id})
	}
}

func (s *session) finish(verdict chat.Verdict, cause *chat.Refusal) {
	if !s.turn.open {
		return
	}
	if s.turn.stopping {
		verdict, cause = chat.Stopped, nil
	}
	if verdict != chat.Completed {
		s.dropSteers(func(*steer) bool { return true })
	}
	s.turn = turn{verdict: verdict}
	s.emit(agent.TurnEnded{Verdict: verdict, Cause: cause})
	s.sendSteers()
}
