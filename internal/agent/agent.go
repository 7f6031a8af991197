// Package agent says what an agent is to the host. An adapter beneath it
// translates one protocol into these events. The host owns the process, and
// no adapter writes the journal.
package agent

import (
	"context"
	"io"

	"orca/chat"
)

// Adapter is one protocol.
type Adapter interface {
	// Prepare returns the session for one process that is about to start.
	// The session reports through emit, from any goroutine. Emit blocks while
	// the journal is behind, which is how the agent's output is slowed.
	Prepare(launch Launch, emit func(Event)) Session

	// ProjectFiles lists, relative to dir, the files by which a project makes this
	// agent run hooks or servers unasked, and which an untrusted launch leaves out.
	ProjectFiles(dir string) []string

	// Probe asks the program for its version and sign-in state.
	Probe(ctx context.Context, run Runner) chat.Health
}

// Runner runs the agent's program to its end with more arguments. It returns
// standard output also when the program fails.
type Runner func(ctx context.Context, args ...string) ([]byte, error)

// Launch describes one start of an agent's process.
type Launch struct {
	Dir    string
	Resume string // the session to resume; empty for a new one
	// Until, if set, is one of Resume's anchors. The agent then goes on in a copy
	// that remembers all up to there and nothing after. Resume stays as it is,
	// and may be in use by another process.
	Until   string
	Trusted bool
	// Options hold from the first prompt on, whatever the session last had.
	Options chat.Options
	// Untitled asks for a [Titled], where the agent can make one.
	Untitled bool
	// Servers are MCP servers of Orca's own, whose tools need no approval.
	Servers []Server
}

// Server is an MCP server that the agent starts and talks to over stdio.
type Server struct {
	Name    string
	Command []string
}

// Prompt is a message on its way to the agent. It reaches the model as typed,
// unless [chat.Offer.Invoked] finds a command in it.
type Prompt struct {
	ID     string // a fresh UUID
	Text   string
	Images []Image
	// Literal marks text that isn't the user's, which may attach no file by naming it.
	Literal bool
}

// Image is a PNG, JPEG, GIF or WebP file.
type Image struct {
	MediaType string
	Data      []byte
}

// Session is the conversation with one process. Any method may block on the
// agent, and all but Serve return once Serve has. An error that is a
// *chat.Refusal is shown as it is.
type Session interface {
	// Invocation returns the arguments and the KEY=value settings to add to
	// the agent's configured command.
	Invocation() (args, env []string)

	// Serve speaks the protocol until stdout ends, when it returns nil, or
	// can't be read on. It is called once, beside the other methods, and
	// nothing is emitted after it returns.
	Serve(stdin io.Writer, stdout io.Reader) error

	// Handshake returns once the agent can take a prompt, and has been
	// reported by an [Offered]. It starts no turn.
	Handshake(ctx context.Context) error

	// Prompt hands a message over and returns without waiting for the reply.
	// The host sends no other until a TurnEnded.
	Prompt(ctx context.Context, prompt Prompt) error

	// Answer answers the card with that key. The host has checked the answer
	// against the card. A card that is no longer open takes it silently.
	Answer(ctx context.Context, key string, answer chat.Answer) error

	// Interrupt asks the agent to end its turn and its commands, withdraw its
	// cards, drop the steers that it hasn't read, and pause its goal.
	Interrupt(ctx context.Context) error

	// Abilities is valid from Prepare on.
	Abilities() Abilities
}

// Abilities is what the host asks about, instead of an agent's name.
type Abilities struct {
	// StopEndsProcess says that an interrupt leaves work running, so Stop
	// must end the process after it.
	StopEndsProcess bool
}
