package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"orca/internal/agent/wire"
)

// outgoing is any JSON-RPC message to the agent.
type outgoing struct {
	Version string            `json:"jsonrpc"`
	ID      json.RawMessage   `json:"id,omitempty"`
	Method  string            `json:"method,omitempty"`
	Params  any               `json:"params,omitempty"`
	Result  any               `json:"result,omitempty"`
	Error   *sdk.RequestError `json:"error,omitempty"`
}

// incoming is any message from the agent.
type incoming struct {
	ID, Params, Result, Error json.RawMessage
	Method                    string
}

// errClosed is no refusal, because only the host knows why the process ended.
var errClosed = errors.New("the agent's output ended")

// outboxSize is how many frames may wait for an agent that isn't reading.
const outboxSize = 256

// connection is JSON-RPC over lines. Frames leave in order through an outbox,
// so reading goes on while the agent is slow to take a long prompt.
type connection struct {
	outbox chan outgoing
	closed chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[string]func(response incoming)
}

func newConnection() *connection {
	return &connection{outbox: make(chan outgoing, outboxSize), closed: make(chan struct{}), waiting: map[string]func(incoming){}}
}

// serve passes requests and notifications to handle, and responses to those
// who wait for them, one at a time in the order of the agent's output.
func (c *connection) serve(stdin io.Writer, stdout io.Reader, handle func(incoming)) error {
	defer close(c.closed)
	go c.write(wire.NewWriter(stdin))
	return wire.ReadLines(stdout, func(line []byte) {
		var message incoming
		if json.Unmarshal(line, &message) != nil {
			return // a banner or a stray log line
		}
		if message.Method != "" {
			handle(message)
		} else if respond := c.take(message.ID); respond != nil {
			respond(message)
		}
	})
}

func (c *connection) write(writer *wire.Writer) {
	for {
		select {
		case message := <-c.outbox:
			_ = writer.Send(message) // fails when the agent has exited, which ends its output too
		case <-c.closed:
			return
		}
	}
}

func (c *connection) send(message outgoing) {
	message.Version = "2.0"
	select {
	case c.outbox <- message:
	case <-c.closed:
	}
}

// request returns at once. Respond runs in order with the agent's other output.
func (c *connection) request(method string, params any, respond func(incoming)) {
	c.mu.Lock()
	c.lastID++
	id := strconv.Itoa(c.lastID)
	c.waiting[id] = respond
	c.mu.Unlock()
	c.send(outgoing{ID: json.RawMessage(id), Method: method, Params: params})
}

// call waits for the response. The agent's own error is an *sdk.RequestError.
func (c *connection) call(ctx context.Context, method string, params, result any) error {
	responses := make(chan incoming, 1)
	c.request(method, params, func(response incoming) { responses <- response })
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.closed:
		if len(responses) == 0 { // an agent may say why it leaves
			return errClosed
		}
		return decode(<-responses, result)
	case response := <-responses:
		return decode(response, result)
	}
}

func (c *connection) take(id json.RawMessage) func(incoming) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := strings.Trim(string(id), `"`)
	defer delete(c.waiting, key)
	return c.waiting[key]
}

func decode(response incoming, result any) error {
	if len(response.Error) > 0 && string(response.Error) != "null" {
		rejected := lenient[sdk.RequestError](response.Error)
		rejected.Message = cmp.Or(rejected.Message, lenient[string](response.Error))
		return &rejected
	}
	if len(response.Result) == 0 {
		return nil
	}
	return json.Unmarshal(response.Result, result)
}
