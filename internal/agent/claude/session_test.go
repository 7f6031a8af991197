package claude

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
	"orca/internal/testrig/heard"
)

// fake stands in for the program where a test needs frames that it can't be made to send.
type fake struct {
	*conversation
	output *io.PipeWriter
	input  chan []byte // the lines that the session wrote
}

func (f *fake) Write(line []byte) (int, error) {
	f.input <- bytes.Clone(line)
	return len(line), nil
}

func newFake(t *testing.T) *fake {
	stdout, output := io.Pipe()
	f := &fake{prepare(t, agent.Launch{Dir: t.TempDir(), Trusted: true}), output, make(chan []byte, 16)}
	go func() {
		defer close(f.Events)
		_ = f.Serve(f, stdout) // a pipe that is closed gives no error
	}()
	t.Cleanup(func() { output.Close() })
	return f
}

func (f *fake) print(frames ...string) {
	for _, frame := range frames {
		_, err := io.WriteString(f.output, strings.ReplaceAll(frame, "\n", "")+"\n")
		must(f.t, err)
	}
}

// answer answers the next request that the session makes.
func (f *fake) answer(body string) { f.print(answerTo(wire.Lenient[controlFrame](<-f.input).ID, body)) }

func answerTo(id, body string) string {
	return `{"type":"control_response","response":{"subtype":"success","request_id":"` + id + `","response":` + body + `}}`
}

// settled takes the events of all that was printed.
func (f *fake) settled() *conversation {
	f.print(`{"type":"system","subtype":"informational","content":"settled"}`)
	heard.Await(f.conversation, func(e agent.Note) bool { return e.Cause.Facts.Detail == "settled" })
	f.Seen = f.Seen[:len(f.Seen)-1]
	return f.conversation
}

func TestWhatIsNotUnderstoodIsPassedOver(t *testing.T) {
	f := newFake(t)
	f.print("[log] debug", "\xff\xfe", `{"type":"assistant"`, `null`, `[1]`, `{"type":7}`, `{"type":"new"}`,
		`{"type":"system","subtype":"new"}`, `{"type":"user","message":{"content":null},"tool_use_result":[1]}`,
		`{"type":"control_response","response":{"request_id":"other"}}`, `{"type":"control_cancel_request","request_id":"other"}`,
		`{"type":"result"}`)
	want(t, f.settled().Seen, []agent.Event{})

	f.print(`{"message":{"usage":"new","content":[{"type":"new","content":5},{"type":"text","text":"Still here."}]},"type":"assistant"}`)
	want(t, f.settled().Prose(), []string{"reply: Still here."})
}

func TestUnknownRequestGetsAnError(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"control_request","request_id":"q","request":{"subtype":"elicitation"}}`)
	want(t, wire.Lenient[responseFrame](<-f.input), respond(response{Subtype: "error", ID: "q", Error: "Orca does not support elicitation"}))
}

func TestLineOfTwentyMegabytesIsRead(t *testing.T) {
	t.Parallel()
	f := newFake(t)
	output := strings.Repeat("x", 20<<20)
	f.print(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"t","name":"mcp__a__b"}]}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"`+output+`"}]}}`)
	if got := heard.Last[agent.ToolCall](f.settled()); got.State != chat.Done || got.Output != output {
		t.Errorf("%s with %d bytes", got.State, len(got.Output))
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessLineIsRefused(t *testing.T) {
	err := prepare(t, agent.Launch{}).Serve(io.Discard, endless{})
	want(t, chat.RefusalOf(err), chat.Refuse(chat.FrameTooLarge, chat.Facts{Limit: wire.MaxFrame}))
}

func TestNothingWaitsForAnAgentThatDoesNotRead(t *testing.T) {
	c := prepare(t, agent.Launch{})
	unread, stdin := io.Pipe()
	defer unread.Close()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	want(t, errors.Is(c.Handshake(cancelled), context.Canceled), true)

	request := `{"type":"control_request","request_id":"q","request":{"subtype":"new"}}`
	must(t, c.Serve(stdin, strings.NewReader(request)))
	for _, err := range []error{c.Handshake(t.Context()), c.Prompt(t.Context(), agent.Prompt{ID: "id", Text: "text"}), c.Interrupt(t.Context())} {
		want(t, errors.Is(err, errExited), true)
	}
}

func TestRefusedHandshakeSaysWhy(t *testing.T) {
	for _, frame := range []string{
		`{"type":"control_response","response":{"subtype":"error","request_id":"initialize","error":"Not allowed"}}`,
		`{"type":"result","is_error":true,"startup_failure_reason":"policy","errors":["Not allowed"]}`,
	} {
		f := newFake(t)
		f.print(frame)
		f.output.Close()
		want(t, chat.RefusalOf(f.Handshake(t.Context())), chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: "Not allowed"}))
	}
}
