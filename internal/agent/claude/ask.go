package claude

import (
	"context"
	"encoding/json"
	"strconv"
)

// answer is the agent's response to a request of Orca's.
type answer struct {
	Subtype string          `json:"subtype"`
	ID      string          `json:"request_id"`
	Body    json.RawMessage `json:"response"`
	Error   string          `json:"error"`
}

type answerFrame struct {
	Answer answer `json:"response"`
}

func (a answer) failed() bool { return a.Subtype == "error" }

func ignore(answer) {}

// ask sends a request, and has Serve's goroutine handle its answer.
func (s *session) ask(request controlBody, handle func(answer)) {
	s.post(s.expect(request, handle))
}

// await is ask, and returns once the answer has been handled.
func (s *session) await(ctx context.Context, request controlBody, handle func(answer)) error {
	handled := make(chan error, 1)
	frame := s.expect(request, func(a answer) {
		handle(a)
		handled <- nil
	})
	if err := s.send(ctx, frame); err != nil {
		return err
	}
	return s.outcome(ctx, handled)
}

// expect numbers each kind of request apart, so that a recorded run replays with the same ids.
func (s *session) expect(request controlBody, handle func(answer)) controlFrame {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.numbers[request.Subtype]++
	id := request.Subtype + "/" + strconv.Itoa(s.numbers[request.Subtype])
	s.asked[id] = handle
	return control(id, request)
}

func (s *session) answered(a answer) {
	if a.ID == handshakeID {
		s.greeted(a)
		return
	}
	s.mu.Lock()
	handle, expected := s.asked[a.ID]
	delete(s.asked, a.ID)
	s.mu.Unlock()
	if expected {
		handle(a)
	}
}

// send returns once the frame is written.
func (s *session) send(ctx context.Context, frame any) error { return s.outcome(ctx, s.post(frame)) }

// outcome waits for a result for as long as one can come.
func (s *session) outcome(ctx context.Context, result <-chan error) error {
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-s.ended:
	}
	select {
	case err := <-result:
		return err
	default:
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
