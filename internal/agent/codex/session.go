package codex

import (
	"encoding/json"
	"io"
	"strconv"
	"sync"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

// session is the conversation with one process.
type session struct {
	launch agent.Launch
	conn   *rpc.Conn
	sink   func(agent.Event)

	// mu guards the rest, and is held while emitting to keep events in order.
	mu         sync.Mutex
	ended      bool
	lastKey    int
	identified bool
	untitled   bool

	main      *thread
	subagents map[string]*thread // by id
	turn      turn
	steers    []*steer
	cards     map[string]*card // by key
	stopped   map[string]bool  // the main thread's turns that Stop ended
	notices   notices

	account account
	config  config
	models  []model
	skills  []skill
	options chat.Options // in use, with the defaults filled in
	goal    *chat.Goal
	limits  map[string][]chat.Limit // by allowance
}

// thread is the chat's conversation, or a subagent's.
type thread struct {
	id    string
	turn  string           // the running one
	calls map[string]*call // unfinished, by item id
	job   job              // of a subagent
}

func newThread(id string) *thread { return &thread{id: id, calls: map[string]*call{}} }

// threadRef begins the parameters of nearly every request.
type threadRef struct {
	ID string `json:"threadId"`
}

func (t *thread) ref() threadRef { return threadRef{t.id} }

func newSession(launch agent.Launch, emit func(agent.Event)) *session {
	return &session{
		launch: launch, conn: rpc.New(rpc.Bare), sink: emit, untitled: launch.Untitled,
		main: newThread(""), subagents: map[string]*thread{}, cards: map[string]*card{}, stopped: map[string]bool{},
		limits: map[string][]chat.Limit{},
	}
}

func (s *session) Serve(stdin io.Writer, stdout io.Reader) error {
	err := s.conn.Serve(stdin, stdout, s.handle)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ended = true
	return err
}

// notification has the members of all that Orca reads. None has two meanings.
type notification struct {
	ThreadID, TurnID, ItemID string
	Turn                     turnState
	Item                     item
	Delta                    string
	SummaryIndex             int
	Plan                     []planStep
	RequestID                json.RawMessage
	Error                    json.RawMessage
	WillRetry                bool
	Message, Status          string
	ThreadName, ToModel      string
	Goal                     *goalState
	TokenUsage               tokenUsage
	RateLimits               rateLimits
	Run                      hookRun
}

func (s *session) handle(message rpc.Message) (known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if message.ID != nil {
		return s.ask(message)
	}
	n := wire.Lenient[notification](message.Params)
	switch t := s.thread(n.ThreadID); {
	case s.hearOfProcess(message.Method, n):
	case t == s.main:
		s.hearOfChat(message.Method, n)
	case t != nil:
		s.hearOfSubagent(t, message.Method, n)
	}
	return true
}

// thread takes any other id for a subagent's, since none is announced. It
// returns nil for no id, and until the chat has its own.
func (s *session) thread(id string) *thread {
	switch {
	case id == "" || s.main.id == "":
		return nil
	case id == s.main.id:
		return s.main
	case s.subagents[id] == nil:
		s.subagents[id] = newThread(id)
	}
	return s.subagents[id]
}

func (s *session) hearOfProcess(method string, n notification) (known bool) {
	switch method {
	case "serverRequest/resolved":
		s.withdrawCards(func(c *card) bool { return c.request != nil && string(c.request) == string(n.RequestID) })
	case "account/rateLimits/updated":
		s.limit(n.RateLimits)
	case "skills/changed":
		s.reloadSkills()
	case "mcpServer/startupStatus/updated":
		if n.Status == "failed" {
			s.noticeOnce(wire.Lenient[string](n.Error))
		}
	case "warning":
		s.noticeOnce(n.Message)
	default:
		return false
	}
	return true
}

func (s *session) hearOfChat(method string, n notification) {
	switch method {
	case "turn/started":
		s.turnStarted(n.Turn)
	case "turn/completed":
		s.turnCompleted(n.Turn)
	case "item/started":
		s.itemStarted(n.Item)
	case "item/completed":
		s.itemCompleted(n.TurnID, n.Item)
	case "item/agentMessage/delta", "item/plan/delta":
		s.stream(n.ItemID, chat.KindReply, n.Delta)
	case "item/reasoning/summaryTextDelta", "item/reasoning/textDelta":
		s.stream(n.ItemID, chat.KindReasoning, n.Delta)
	case "item/reasoning/summaryPartAdded":
		if n.SummaryIndex > 0 {
			s.stream(n.ItemID, chat.KindReasoning, paragraph)
		}
	case "item/commandExecution/outputDelta":
		s.output(s.main, n.ItemID, n.Delta)
	case "item/mcpToolCall/progress":
		s.output(s.main, n.ItemID, n.Message+"\n")
	case "turn/plan/updated":
		s.emit(checklist(n.Plan))
	case "error":
		if n.WillRetry { // else the turn's end repeats it
			s.retry(wire.Lenient[turnError](n.Error))
		}
	case "guardianWarning":
		s.notice(n.Message)
	case "hook/completed":
		s.notice(n.Run.complaint())
	case "model/rerouted":
		s.emit(agent.Used{Usage: chat.Usage{Model: n.ToModel}})
	case "thread/tokenUsage/updated":
		s.use(n.TokenUsage)
	case "thread/name/updated":
		s.title(n.ThreadName)
	case "thread/goal/updated", "thread/goal/cleared":
		s.goalChanged(n.Goal)
	}
}

// do runs a command of the host's under the lock.
func (s *session) do(command func()) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return rpc.ErrClosed
	}
	command()
	return nil
}

// request returns at once. Respond runs under the lock, in order with the
// agent's other output, and gets only the agent's own errors.
func request[Result any](s *session, method string, params any, respond func(Result, error)) {
	s.conn.Request(method, params, func(response rpc.Response) {
		s.mu.Lock()
		defer s.mu.Unlock()
		respond(wire.Lenient[Result](response.Result), response.Decode(nil))
	})
}

func (s *session) emit(event agent.Event) {
	if !s.ended {
		s.sink(event)
	}
}

// newKey names an item. Codex's own ids won't do: they are the model
// provider's, and some providers repeat them.
func (s *session) newKey() string {
	s.lastKey++
	return strconv.Itoa(s.lastKey)
}
