package rpc

import (
	"cmp"
	"encoding/json"

	"orca/internal/agent/wire"
)

// The error codes that Orca sends.
const (
	CodeMethodNotFound = -32601
	CodeInvalidParams  = -32602
)

// Message is a request or a notification from the agent.
type Message struct {
	// ID is nil for a notification. The agent counts its requests by itself,
	// so an id says nothing about Orca's own.
	ID     json.RawMessage
	Method string
	Params json.RawMessage
}

// Response is the agent's answer to a request.
type Response struct{ Result, Error json.RawMessage }

// Decode reads the result into result, unless that is nil. The agent's own
// error is an [*Error].
func (r Response) Decode(result any) error {
	if present(r.Error) {
		rejected := wire.Lenient[Error](r.Error)
		rejected.Message = cmp.Or(rejected.Message, wire.Lenient[string](r.Error))
		return &rejected
	}
	if result == nil || len(r.Result) == 0 {
		return nil
	}
	return json.Unmarshal(r.Result, result)
}

// Error is one side's refusal of the other's request.
type Error struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (e *Error) Error() string { return e.Message }

func present(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

// outgoing is any frame to the agent.
type outgoing struct {
	Version Dialect         `json:"jsonrpc,omitempty"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  any             `json:"params,omitempty"`
	Result  any             `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// incoming is any frame from the agent.
type incoming struct {
	Message
	Response
}
