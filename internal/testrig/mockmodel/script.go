package mockmodel

import (
	"encoding/json"
	"net/http"
)

// Reply is the answer to one request.
type Reply []Step

// Step is one thing that the model does in a reply.
type Step struct {
	block      string // "text", "thinking" or "tool_use"
	text       string // or a tool's arguments
	tool       string
	pause      <-chan struct{}
	cut        bool
	stopReason string
	tokens     int
	failure    *failure
}

type failure struct {
	status        int
	kind, message string
}

// Say streams a piece of text. Pieces in a row make one block, even across a Pause.
func Say(text string) Step { return Step{block: "text", text: text} }

// Think streams a piece of reasoning.
func Think(text string) Step { return Step{block: "thinking", text: text} }

// Call calls a tool with arguments in JSON.
func Call(tool, arguments string) Step { return Step{block: "tool_use", tool: tool, text: arguments} }

// Bash runs a command. "touch x" asks for approval and "echo x" doesn't.
func Bash(command string) Step { return call("Bash", map[string]string{"command": command}) }

// Read reads a file, which the agent requires before it changes one.
func Read(path string) Step { return call("Read", map[string]string{"file_path": path}) }

// Write writes a whole file.
func Write(path, content string) Step {
	return call("Write", map[string]string{"file_path": path, "content": content})
}

// Edit replaces one piece of a file.
func Edit(path, before, after string) Step {
	return call("Edit", map[string]string{"file_path": path, "old_string": before, "new_string": after})
}

func call(tool string, arguments map[string]string) Step {
	text, _ := json.Marshal(arguments) // strings always encode
	return Call(tool, string(text))
}

// Pause holds the reply until the channel is closed or the agent hangs up.
func Pause(until <-chan struct{}) Step { return Step{pause: until} }

// Cut drops the connection.
func Cut() Step { return Step{cut: true} }

// Decline ends the reply as a refusal to answer.
func Decline() Step { return Step{stopReason: "refusal"} }

// Context sets the input tokens that the reply reports, instead of InputTokens.
func Context(tokens int) Step { return Step{tokens: tokens} }

// InputTokens is the size of the context that a reply reports.
const InputTokens = 420

// Fail answers with an error: by its status as a reply's first step, and as
// an event in the stream after that. The agent retries most, so see Always.
func Fail(status int, kind, message string) Step {
	return Step{failure: &failure{status, kind, message}}
}

// The failures that an agent tells apart.
var (
	BadKey        = Fail(http.StatusUnauthorized, "authentication_error", "invalid x-api-key")
	RateLimited   = Fail(http.StatusTooManyRequests, "rate_limit_error", "Too many requests")
	Overloaded    = Fail(529, "overloaded_error", "Overloaded")
	NoCredit      = Fail(http.StatusBadRequest, "invalid_request_error", "Your credit balance is too low to access the Anthropic API.")
	NoSuchModel   = Fail(http.StatusNotFound, "not_found_error", "model: not found")
	PromptTooLong = Fail(http.StatusBadRequest, "invalid_request_error", "prompt is too long: 2000000 tokens > 1000000 maximum")
	BadRequest    = Fail(http.StatusBadRequest, "invalid_request_error", "Bad request")
)
