package claude

import (
	"context"
	"errors"
	"io"
	"sync"

	"orca/chat"
	"orca/internal/agent"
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
	ready bool   // the handshake is over
	id    string // the session id last reported
	turn  turn
	reply reply
	usage chat.Usage
	calls map[string]*call // running, by id
	tasks map[string]*task // running, by id

	mu     sync.Mutex // never held across emit or a write
	prompt prompt
	cards  map[string]card // open, by request id
}

func newSession(launch agent.Launch, emit func(agent.Event)) *session {
	return &session{
		launch:    launch,
		emit:      emit,
		serving:   make(chan struct{}),
		ended:     make(chan struct{}),
		handshake: make(chan error, 1),
		calls:     map[string]*call{},
		tasks:     map[string]*task{},
		cards:     map[string]card{},
	}
}

func (s *session) Serve(stdin io.Writer, stdout io.Reader) error {
	s.writer = wire.NewWriter(stdin)
	close(s.serving)
	defer close(s.ended)
	return wire.ReadLines(stdout, s.receive)
}

func (s *session) receive(line []byte) {
	head := decode[envelope](line)
	switch head.Type {
	case "stream_event":
		if head.Parent == "" {
			s.identify(head.Session)
			s.stream(decode[streamFrame](line))
		}
	case "assistant":
		s.identify(head.Session)
		s.assistant(head, decode[assistantFrame](line))
	case "user":
		s.toolResults(decode[userFrame](line))
	case "result":
		s.result(head, decode[resultFrame](line))
	case "system":
		s.system(head, line)
	case "command_lifecycle":
		s.lifecycle(decode[lifecycleFrame](line))
	case "rate_limit_event":
		s.rateLimit(decode[rateLimitFrame](line))
	case "control_request":
		s.request(decode[requestFrame](line))
	case "control_cancel_request":
		s.withdraw(decode[requestFrame](line).ID)
	case "control_response":
		s.response(decode[responseFrame](line).Response)
	}
}

func (s *session) system(head envelope, line []byte) {
	switch head.Subtype {
	case "init":
		s.useModel(decode[noticeFrame](line).Model)
	case "status":
		if status := decode[noticeFrame](line).Status; status == "requesting" && head.Parent == "" {
			s.startTurn()
		}
	case "api_retry":
		s.retry(decode[retryFrame](line))
	case "compact_boundary":
		s.emit(agent.Note{Cause: chat.Refuse(chat.Compacted, chat.Facts{})})
	case "informational":
		if text := detail(decode[noticeFrame](line).Content); text != "" {
			s.emit(agent.Note{Cause: chat.Refuse(chat.AgentSays, chat.Facts{Detail: text})})
		}
	case "task_started", "task_progress", "task_updated", "task_notification":
		s.track(head.Subtype, decode[taskFrame](line))
	}
}

// identify is called only for frames that follow the writing of the session's
// file. An id that was reported sooner might not be resumable.
func (s *session) identify(id string) {
	if id != "" && id != s.id {
		s.id = id
		s.emit(agent.Identified{Session: id})
	}
}

const handshakeID = "initialize"

func (s *session) Handshake(ctx context.Context) error {
	// A process that won't take this has exited, and its output may say why.
	s.post(control(handshakeID, controlBody{Subtype: "initialize"}))
	select {
	case err := <-s.handshake:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-s.ended:
	}
	select {
	case err := <-s.handshake:
		return err
	default:
		return errExited
	}
}

func (s *session) response(r response) {
	if r.ID != handshakeID {
		return
	}
	if r.Subtype == "error" {
		s.endHandshake(chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: detail(r.Error)}))
		return
	}
	s.endHandshake(nil)
}

func (s *session) endHandshake(err error) {
	if !s.ready {
		s.ready = true
		s.handshake <- err
	}
}

// send returns once the frame is written, or can't be waited for any longer.
func (s *session) send(ctx context.Context, frame any) error {
	select {
	case err := <-s.post(frame):
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-s.ended:
		return errExited
	}
}

// post writes in the background, so that an agent that doesn't read its input
// never holds up the reading of its output.
func (s *session) post(frame any) <-chan error {
	written := make(chan error, 1)
	go func() {
		<-s.serving
		written <- s.writer.Send(frame)
	}()
	return written
}
