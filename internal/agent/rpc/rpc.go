// Package rpc is JSON-RPC over lines, for the adapters whose agents speak it.
// All that an agent sends is handled on one goroutine, in the order it was
// sent, so a slow handler slows the agent and nothing is queued or lost.
package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"orca/internal/agent/wire"
)

// Dialect is the "jsonrpc" member of every frame that is sent.
type Dialect string

// The dialects.
const (
	Standard Dialect = "2.0"
	Bare     Dialect = "" // no such member
)

// ErrClosed is no refusal, because only the host knows why the process ended.
var ErrClosed = errors.New("the agent's output ended")

// Handler takes a request or a notification, and reports whether it knows the
// method. A request that it knows is answered by [Conn.Reply] or [Conn.Reject],
// then or at any later time. Any other gets an error, so that the agent doesn't wait.
type Handler func(Message) (known bool)

// outboxSize is how many frames may wait for an agent that isn't reading.
const outboxSize = 256

// Conn is the connection to one process. It is safe for concurrent use. Frames
// leave in order through an outbox, so reading goes on while the agent is slow
// to take a long prompt. Values are encoded later, and must not change once given.
type Conn struct {
	dialect Dialect
	outbox  chan outgoing
	closed  chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[string]func(Response)
}

// New returns a connection that can be used before it is served.
func New(dialect Dialect) *Conn {
	return &Conn{
		dialect: dialect,
		outbox:  make(chan outgoing, outboxSize),
		closed:  make(chan struct{}),
		waiting: map[string]func(Response){},
	}
}

// Serve passes requests and notifications to handle, and responses to those
// who wait for them. It is called once, and returns as [wire.ReadLines] does.
func (c *Conn) Serve(stdin io.Writer, stdout io.Reader, handle Handler) error {
	defer close(c.closed)
	go c.write(wire.NewWriter(stdin))
	return wire.ReadLines(stdout, func(line []byte) {
		var frame incoming
		if json.Unmarshal(line, &frame) != nil {
			return // a banner or a stray log line
		}
		if !present(frame.ID) {
			frame.ID = nil
		}
		if frame.Method == "" {
			if respond := c.take(frame.ID); respond != nil {
				respond(frame.Response)
			}
		} else if !handle(frame.Message) && frame.ID != nil {
			c.Reject(frame.ID, CodeMethodNotFound, "Method not found")
		}
	})
}

// Closed is closed when Serve returns.
func (c *Conn) Closed() <-chan struct{} { return c.closed }

// Notify sends a notification. Params may be nil.
func (c *Conn) Notify(method string, params any) {
	c.send(outgoing{Method: method, Params: params})
}

// Request returns at once. Respond, which may be nil, runs in order with the
// agent's other output, and never if that ends first.
func (c *Conn) Request(method string, params any, respond func(Response)) {
	c.mu.Lock()
	c.lastID++
	id := strconv.Itoa(c.lastID)
	c.waiting[id] = respond
	c.mu.Unlock()
	c.send(outgoing{ID: json.RawMessage(id), Method: method, Params: params})
}

// Call waits for the response and decodes it as [Response.Decode] does. A
// handler must not use it, nor may a caller that holds a lock which a handler takes.
func (c *Conn) Call(ctx context.Context, method string, params, result any) error {
	responses := make(chan Response, 1)
	c.Request(method, params, func(response Response) { responses <- response })
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.closed:
		if len(responses) == 0 { // an agent may say why it leaves
			return ErrClosed
		}
		return (<-responses).Decode(result)
	case response := <-responses:
		return response.Decode(result)
	}
}

// Reply answers the agent's request with a result, which is not nil.
func (c *Conn) Reply(id json.RawMessage, result any) {
	c.send(outgoing{ID: id, Result: result})
}

// Reject answers the agent's request with an error.
func (c *Conn) Reject(id json.RawMessage, code int, message string) {
	c.send(outgoing{ID: id, Error: &Error{Code: code, Message: message}})
}

func (c *Conn) send(frame outgoing) {
	frame.Version = c.dialect
	select {
	case c.outbox <- frame:
	case <-c.closed:
	}
}

func (c *Conn) write(writer *wire.Writer) {
	for {
		select {
		case frame := <-c.outbox:
			_ = writer.Send(frame) // fails when the agent has exited, which ends its output too
		case <-c.closed:
			return
		}
	}
}

func (c *Conn) take(id json.RawMessage) func(Response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := strings.Trim(string(id), `"`)
	defer delete(c.waiting, key)
	return c.waiting[key]
}
