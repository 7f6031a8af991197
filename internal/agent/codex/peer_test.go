package codex

import (
	"encoding/json"
	"fmt"
	"io"
	"testing"
	"time"

	"orca/internal/agent"
	"orca/internal/agent/rpc"
	"orca/internal/testrig/heard"
)

// peer plays Codex, for the orders of frames that the real one can't be made to keep.
type peer struct {
	*conversation
	in  *json.Decoder
	out io.WriteCloser
}

// frame is anything that Orca sends.
type frame struct {
	ID, Params, Result json.RawMessage
	Method             string
	Error              *rpc.Error
}

// connect returns a session that has yet to shake hands.
func connect(t *testing.T) *peer {
	fromOrca, stdin := io.Pipe()
	stdout, toOrca := io.Pipe()
	p := &peer{prepare(t, agent.Launch{Dir: "/project"}), json.NewDecoder(fromOrca), toOrca}
	go func() {
		defer close(p.Events)
		if err := p.Serve(stdin, stdout); err != nil {
			t.Error(err)
		}
	}()
	hangUp := func() { fromOrca.Close(); toOrca.Close() }
	watchdog := time.AfterFunc(heard.Patience, hangUp)
	t.Cleanup(func() {
		watchdog.Stop()
		hangUp()
		for range p.Events { // waits for Serve
		}
	})
	return p
}

// newPeer returns a session on thread "T" in which turn "U" is running.
func newPeer(t *testing.T) *peer {
	p := connect(t)
	must(t, p.do(func() { p.main.id = "T" }))
	p.say("Hello")
	p.reply(p.expect("turn/start"), `{}`)
	p.notify("turn/started", `"turn":{"id":"U"}`)
	p.settle()
	return p
}

func (p *peer) send(format string, args ...any) {
	p.t.Helper()
	_, err := fmt.Fprintf(p.out, format+"\n", args...)
	must(p.t, err)
}

func (p *peer) notify(method, members string) {
	p.t.Helper()
	p.send(`{"method":%q,"params":{"threadId":"T",%s}}`, method, members)
}

// request returns the card that the request opens.
func (p *peer) request(method, members string) agent.Asked {
	p.t.Helper()
	p.send(`{"id":0,"method":%q,"params":{"threadId":"T",%s}}`, method, members)
	return heard.Await[agent.Asked](p.conversation)
}

func (p *peer) reply(request frame, result string) {
	p.t.Helper()
	p.send(`{"id":%s,"result":%s}`, request.ID, result)
}

func (p *peer) reject(request frame, message string) {
	p.t.Helper()
	p.send(`{"id":%s,"error":{"code":-32600,"message":%q}}`, request.ID, message)
}

// expect reads Orca's next frame. A response has no method.
func (p *peer) expect(method string) (next frame) {
	p.t.Helper()
	if must(p.t, p.in.Decode(&next)); next.Method != method {
		p.t.Fatalf("Orca sent %q %s, not %q", next.Method, next.Params, method)
	}
	return next
}

// settle returns once all that was sent has been handled, and fails if Orca had more to say.
func (p *peer) settle() {
	p.t.Helper()
	p.send(`{"id":"settle","method":"no/such/request"}`)
	if answer := p.expect(""); answer.Error == nil || answer.Error.Code != rpc.CodeMethodNotFound {
		p.t.Fatalf("an unknown request got %s, %v", answer.Result, answer.Error)
	}
	for len(p.Events) > 0 {
		p.Seen = append(p.Seen, <-p.Events)
	}
}

func (p *peer) complete(status string) {
	p.t.Helper()
	p.notify("turn/completed", `"turn":{"id":"U","status":"`+status+`"}`)
}
