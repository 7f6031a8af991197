package acp

import (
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
	// opening hears of each update that comes while a session opens.
	opening chan struct{}

	// mu guards the rest, and is held while emitting to keep events in order.
	mu sync.Mutex
	// product and can don't change once the agent has introduced itself.
	product *product
	can     sdk.AgentCapabilities
	id      sdk.SessionId
	// unreported is how to resume a new session, until it holds something to resume.
	unreported string
	untitled   bool

	menu          menu
	defaults      chat.Options
	adjusting     *adjustment
	commands      []chat.Command
	listed        bool // the commands have come
	offered       chat.Offer
	reportedModel string

	phase   phase
	turn    turn
	lastKey int
	text    block
	calls   map[string]*call // by the agent's id
	cards   map[string]card  // by key
	granted map[grant]bool
}

type phase int

const (
	idle      phase = iota
	replaying       // from a load until the first prompt
	working
	stopping
	ended
)

func (s *session) Abilities() agent.Abilities { return agent.Abilities{} }

func (s *session) Serve(stdin io.Writer, stdout io.Reader) error {
	err := s.conn.Serve(stdin, stdout, s.handle)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leaveCalls()
	s.phase = ended
	return err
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

// request has respond called with the lock held.
func (s *session) request(method string, params any, respond func(rpc.Response)) {
	s.conn.Request(method, params, func(response rpc.Response) {
		s.mu.Lock()
		defer s.mu.Unlock()
		respond(response)
	})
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
