package claude

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

var errExited = errors.New("the agent's output has ended")

// session is the conversation with one process. Only Serve's goroutine emits.
type session struct {
	launch agent.Launch
	emit   func(agent.Event)

	writer    *wire.Writer
	serving   chan struct{} // closed once writer is set
	ended     chan struct{} // closed when Serve returns
	handshake chan error    // takes the first outcome

	// These belong to Serve's goroutine.
	excerpt    string // a file that was made for the agent to resume from
	ready      bool   // the handshake is over
	id         string // the session id last reported
	turn       turn
	reply      reply
	usage      chat.Usage
	unmeasured bool // the chat is new, and the size of its context is still to be asked for
	limits     limits
	untitled   bool             // a title is still to be asked for
	calls      map[string]*call // running, by id
	tasks      map[string]*task // running, by id

	mu      sync.Mutex // never held across emit or a write
	prompt  prompt
	cards   map[string]card         // open, by request id
	asked   map[string]func(answer) // Orca's requests that await an answer, by id
	numbers map[string]int          // of the requests made, by subtype
	steers  map[string]bool         // unanswered, by id
	// Only Serve's goroutine writes these, so it reads them without the lock.
	intro    introduction
	options  chat.Options // that the agent has taken
	settings settings
}

func newSession(launch agent.Launch, emit func(agent.Event)) *session {
	return &session{
		launch:     launch,
		emit:       emit,
		serving:    make(chan struct{}),
		ended:      make(chan struct{}),
		handshake:  make(chan error, 1),
		calls:      map[string]*call{},
		tasks:      map[string]*task{},
		cards:      map[string]card{},
		limits:     limits{byName: map[string]chat.Limit{}},
		untitled:   launch.Untitled,
		unmeasured: launch.Resume == "",
		asked:      map[string]func(answer){},
		numbers:    map[string]int{},
		steers:     map[string]bool{},
		options:    chat.Options{Model: launch.Options.Model, Effort: launch.Options.Effort, Mode: askingMode},
	}
}

func (s *session) Serve(stdin io.Writer, stdout io.Reader) error {
	s.writer = wire.NewWriter(stdin)
	close(s.serving)
	defer close(s.ended)
	defer s.discardExcerpt()
	if err := wire.ReadLines(stdout, s.receive); err != nil {
		return err
	}
	s.dropSteers()
	return nil
}

func (s *session) receive(line []byte) {
	head := wire.Lenient[envelope](line)
	if slices.Contains(s.turn.repeated, head.UUID) {
		return
	}
	switch head.Type {
	case "stream_event":
		if head.Parent == "" {
			s.identify(head.Session)
			s.stream(wire.Lenient[streamFrame](line))
		}
	case "assistant":
		s.identify(head.Session)
		s.assistant(head, wire.Lenient[assistantFrame](line))
	case "user":
		s.toolResults(head.Subagent, wire.Lenient[userFrame](line))
		if head.Parent == "" && s.turn.running && head.Session == s.id {
			s.anchor(head.UUID)
		}
	case "result":
		s.result(head, wire.Lenient[resultFrame](line))
	case "system":
		s.system(head, line)
	case "command_lifecycle":
		s.lifecycle(wire.Lenient[lifecycleFrame](line))
	case "rate_limit_event":
		s.rateLimit(wire.Lenient[rateLimitFrame](line))
	case "control_request":
		s.request(wire.Lenient[requestFrame](line))
	case "control_cancel_request":
		s.withdraw(wire.Lenient[requestFrame](line).ID)
	case "control_response":
		s.answered(wire.Lenient[answerFrame](line).Answer)
	}
}

func (s *session) system(head envelope, line []byte) {
	switch head.Subtype {
	case "init":
		s.useModel(wire.Lenient[noticeFrame](line).Model)
	case "status":
		if head.Parent == "" {
			s.status(wire.Lenient[noticeFrame](line))
		}
	case "commands_changed":
		s.changeCommands(wire.Lenient[introduction](line).Commands)
	case "session_title_changed":
		s.renamed(wire.Lenient[noticeFrame](line).Title)
	case "api_retry":
		s.retry(wire.Lenient[retryFrame](line))
	case compactBoundary:
		if head.Parent == "" {
			s.identify(head.Session)
			s.compacted(wire.Lenient[boundaryFrame](line))
		}
	case "informational":
		if text := quote.Detail(wire.Lenient[noticeFrame](line).Content); text != "" {
			s.emit(agent.Note{Cause: chat.Refuse(chat.AgentSays, chat.Facts{Detail: text})})
		}
	case "task_started", "task_progress", "task_updated", "task_notification":
		s.track(head.Subtype, wire.Lenient[taskFrame](line))
	}
}

// identify is called only for frames that come once the agent has set about writing the
// session's file. An id that was reported before that is done might not be resumable.
func (s *session) identify(id string) {
	if id != "" && id != s.id {
		s.id = id
		s.awaitSaved()
		s.emit(agent.Identified{Session: id})
	}
}

const handshakeID = "initialize"

func (s *session) Handshake(ctx context.Context) error {
	// A process that won't take this has exited, and its output may say why.
	s.post(control(handshakeID, controlBody{Subtype: "initialize"}))
	if err := s.outcome(ctx, s.handshake); err != nil {
		return err
	}
	// The mode is not among the arguments, where a refused one would end the process.
	return s.Configure(ctx, s.launch.Options)
}

func (s *session) greeted(a answer) {
	if a.failed() {
		s.endHandshake(chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: quote.Detail(a.Error)}))
		return
	}
	s.introduce(wire.Lenient[introduction](a.Body))
	if s.launch.Resume != "" {
		s.tally()
	}
	s.endHandshake(nil)
}

func (s *session) endHandshake(err error) {
	if !s.ready {
		s.ready = true
		s.discardExcerpt()
		s.handshake <- err
	}
}
