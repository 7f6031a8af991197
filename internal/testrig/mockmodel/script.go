package mockmodel

import "net/http"

// Reply is the answer to one request.
type Reply []Step

// Step is one thing that the model does in a reply.
type Step struct {
	kind       stepKind
	name, text string
	action     action
	pause      <-chan struct{}
	tokens     int
	failure    failure
}

type stepKind int

const (
	counting stepKind = iota
	saying
	thinking
	calling
	acting
	heading
	pausing
	cutting
	declining
	failing
)

// Say streams a piece of text. Pieces in a row make one block, even across a Pause.
func Say(text string) Step { return Step{kind: saying, text: text} }

// Think streams a piece of reasoning.
func Think(text string) Step { return Step{kind: thinking, text: text} }

// Call calls one agent's tool by its name, with arguments in JSON.
func Call(tool, arguments string) Step { return Step{kind: calling, name: tool, text: arguments} }

// action is something that every agent has a tool for, each by another name.
type action struct {
	verb          verb
	command       string
	path          string
	before, after string // a write has only after
}

type verb int

const (
	runVerb verb = iota
	readVerb
	writeVerb
	editVerb
)

func act(a action) Step { return Step{kind: acting, action: a} }

// Bash runs a command with the agent's shell tool. "touch x" asks for
// approval, and with most agents "echo x" doesn't.
func Bash(command string) Step { return act(action{verb: runVerb, command: command}) }

// Read reads a file, which some agents require before they change one.
func Read(path string) Step { return act(action{verb: readVerb, path: path}) }

// Write writes a whole file.
func Write(path, content string) Step {
	return act(action{verb: writeVerb, path: path, after: content})
}

// Edit replaces one piece of a file.
func Edit(path, before, after string) Step {
	return act(action{verb: editVerb, path: path, before: before, after: after})
}

// Pause holds the reply until the channel is closed or the agent hangs up.
func Pause(until <-chan struct{}) Step { return Step{kind: pausing, pause: until} }

// Cut drops the connection.
func Cut() Step { return Step{kind: cutting} }

// Decline ends the reply as a refusal to answer.
func Decline() Step { return Step{kind: declining} }

// Header sets a header of the response. It must come before what is streamed.
func Header(name, value string) Step { return Step{kind: heading, name: name, text: value} }

// Context sets the input tokens that the reply reports, instead of InputTokens.
func Context(tokens int) Step { return Step{kind: counting, tokens: tokens} }

// The size of the context that a reply reports, and of the reply itself.
const (
	InputTokens  = 420
	OutputTokens = 25
)

// failure is an error, which each dialect words as its API does. The status
// is the usual one.
type failure struct {
	fault  fault
	status int
}

type fault int

const (
	badKey fault = iota
	rateLimited
	overloaded
	noCredit
	noSuchModel
	promptTooLong
	badRequest
)

func failWith(f fault, status int) Step { return Step{kind: failing, failure: failure{f, status}} }

// The failures that an agent tells apart. One answers by its status as a
// reply's first step, and as an event in the stream after that. Agents retry
// most, so see Always.
var (
	BadKey        = failWith(badKey, http.StatusUnauthorized)
	RateLimited   = failWith(rateLimited, http.StatusTooManyRequests)
	Overloaded    = failWith(overloaded, http.StatusServiceUnavailable)
	NoCredit      = failWith(noCredit, http.StatusPaymentRequired)
	NoSuchModel   = failWith(noSuchModel, http.StatusNotFound)
	PromptTooLong = failWith(promptTooLong, http.StatusBadRequest)
	BadRequest    = failWith(badRequest, http.StatusBadRequest)
)
