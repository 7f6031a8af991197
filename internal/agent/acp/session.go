package acp

import (
	"context"
	"io"
	"strconv"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
)

// session is the conversation with one process.
type session struct {
	launch agent.Launch
	conn   *rpc.Conn
	sink   func(agent.Event)
	// replayed hears of each update that a load replays: true for the last.
	replayed chan bool

	// mu guards the rest, and is held while emitting to keep events in order.
	mu sync.Mutex
	id sdk.SessionId
	// unreported is how to resume a new session, until it holds something to resume.
	unreported string
	phase      phase
	lastKey    int
	text       block
	calls      map[string]*call // by the agent's id
	cards      map[string]card  // by key
}

type phase int

const (
	idle      phase = iota
	replaying       // from a load until the first prompt
	working
	stopping
	ended
)

func (s *session) Invocation() (args, env []string) { return nil, nil }

func (s *session) Abilities() agent.Abilities { return agent.Abilities{} }

func (s *session) Serve(stdin io.Writer, stdout io.Reader) error {
	err := s.conn.Serve(stdin, stdout, s.handle)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leaveCalls()
	s.phase = ended
	return err
}

func (s *session) Prompt(_ context.Context, message agent.Prompt) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == ended {
		return rpc.ErrClosed
	}
	s.endText()
	s.phase = working
	s.emit(agent.TurnStarted{})
	s.conn.Request(sdk.AgentMethodSessionPrompt, prompt{promptBlocks(message), s.id}, s.endTurn)
	return nil
}

// prompt stands in for the SDK's request, which would encode a long message
// several times over.
type prompt struct {
	Blocks  []promptBlock `json:"prompt"`
	Session sdk.SessionId `json:"sessionId"`
}

type promptBlock struct {
	Text      string `json:"text,omitempty"`
	Data      []byte `json:"data,omitempty"`
	MediaType string `json:"mimeType,omitempty"`
	Type      string `json:"type"`
}

func promptBlocks(message agent.Prompt) (blocks []promptBlock) {
	if message.Text != "" {
		blocks = append(blocks, promptBlock{Type: "text", Text: message.Text})
	}
	for _, picture := range message.Images {
		blocks = append(blocks, promptBlock{Type: "image", Data: picture.Data, MediaType: picture.MediaType})
	}
	return blocks
}

func (s *session) Interrupt(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase == working {
		s.phase = stopping
		s.conn.Notify(sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: s.id})
	}
	s.cancelCards() // some agents don't end the turn until they have these answers
	return nil
}

func (s *session) handle(message rpc.Message) (known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case message.Method == sdk.ClientMethodSessionUpdate && message.ID == nil:
		s.update(message.Params)
	case message.Method == sdk.ClientMethodSessionRequestPermission && message.ID != nil:
		s.ask(message.ID, message.Params)
	case message.Method == "$/cancel_request" && message.ID == nil:
		s.withdraw(message.Params)
	default: // such as a write, which Orca never offered to do
		return false
	}
	return true
}

func (s *session) endTurn(response rpc.Response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var result struct {
		StopReason sdk.StopReason `json:"stopReason"`
	}
	cause := failure(response.Decode(&result), chat.AgentError)
	if cause == nil {
		cause = stopCause(result.StopReason)
		s.identify()
	}
	s.endText()
	s.cancelCards()
	s.leaveCalls()
	end := agent.TurnEnded{Verdict: chat.Completed}
	if s.phase == stopping { // whatever the agent calls it
		end.Verdict = chat.Stopped
	} else if cause != nil {
		end.Verdict, end.Cause = chat.Failed, cause
	}
	s.phase = idle
	s.emit(end)
}

func (s *session) identify() {
	if s.unreported != "" {
		s.emit(agent.Identified{Session: s.unreported})
		s.unreported = ""
	}
}

func (s *session) emit(event agent.Event) {
	if s.phase != ended {
		s.sink(event)
	}
}

// newKey names an item. The agent's own ids won't do: they may be missing, or
// come again in a later turn.
func (s *session) newKey() string {
	s.lastKey++
	return strconv.Itoa(s.lastKey)
}
