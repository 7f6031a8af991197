// Package demo is the built-in agent: offline and scripted, with no model. It
// is a real ACP agent in a process of its own, so that a first chat takes the
// same road as any other.
package demo

import (
	"context"
	"log/slog"
	"os"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"orca/i18n"
)

// Argument is the argument that makes Orca's own binary run [Main].
const Argument = "--demo-agent"

// The environment variables that the agent reads.
const (
	StateVariable    = "ORCA_DEMO_STATE"    // a folder for its sessions; without one they end with the process
	LanguageVariable = "ORCA_DEMO_LANGUAGE" // empty for the system's
	PaceVariable     = "ORCA_DEMO_PACE"     // the pause between pieces of a reply, such as "0s"
)

const defaultPace = 18 * time.Millisecond

// Main serves ACP on standard input and output until the input ends, and
// returns the exit code.
func Main() int {
	pace, err := time.ParseDuration(os.Getenv(PaceVariable))
	if err != nil {
		pace = defaultPace
	}
	agent := &scripted{
		words:    i18n.New(os.Getenv(LanguageVariable)),
		pace:     pace,
		sessions: &store{folder: os.Getenv(StateVariable), open: map[sdk.SessionId]session{}},
	}
	input, flow := shortened(os.Stdin)
	agent.client = sdk.NewAgentSideConnection(agent, os.Stdout, input)
	agent.client.SetLogger(slog.New(slog.DiscardHandler)) // or it reports an ordinary end on stderr
	go flow()
	<-agent.client.Done()
	return 0
}

// scripted answers the client's requests.
type scripted struct {
	unsupported
	client   *sdk.AgentSideConnection
	words    *i18n.Words
	pace     time.Duration
	sessions *store
}

func (a *scripted) Initialize(context.Context, sdk.InitializeRequest) (sdk.InitializeResponse, error) {
	return sdk.InitializeResponse{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		AgentInfo:       &sdk.Implementation{Name: "orca-demo", Version: "1"},
		AuthMethods:     []sdk.AuthMethod{},
		AgentCapabilities: sdk.AgentCapabilities{
			PromptCapabilities:  sdk.PromptCapabilities{Image: true},
			SessionCapabilities: sdk.SessionCapabilities{Resume: &sdk.SessionResumeCapabilities{}},
		},
	}, nil
}

func (a *scripted) NewSession(ctx context.Context, request sdk.NewSessionRequest) (sdk.NewSessionResponse, error) {
	id := a.sessions.create(request.Cwd)
	state, err := a.opened(ctx, id)
	return sdk.NewSessionResponse{SessionId: id, Modes: state, ConfigOptions: a.configOptions(id)}, err
}

func (a *scripted) ResumeSession(ctx context.Context, request sdk.ResumeSessionRequest) (sdk.ResumeSessionResponse, error) {
	if err := a.sessions.resume(request.SessionId, request.Cwd); err != nil {
		return sdk.ResumeSessionResponse{}, err
	}
	state, err := a.opened(ctx, request.SessionId)
	return sdk.ResumeSessionResponse{Modes: state, ConfigOptions: a.configOptions(request.SessionId)}, err
}

func (a *scripted) Prompt(ctx context.Context, request sdk.PromptRequest) (sdk.PromptResponse, error) {
	message := messageOf(request)
	current, err := a.sessions.countMessage(request.SessionId, message.compacts())
	if err != nil {
		return sdk.PromptResponse{}, err
	}
	t := turn{ctx: ctx, client: a.client, words: a.words, pace: a.pace, sessions: a.sessions, id: request.SessionId, session: current}
	t.meter(current.Messages - current.Forgotten)
	t.play(message)
	if ctx.Err() != nil {
		return sdk.PromptResponse{StopReason: sdk.StopReasonCancelled}, nil
	}
	return sdk.PromptResponse{StopReason: sdk.StopReasonEndTurn}, nil
}

// Cancel has nothing to do: the SDK cancels the prompt's context.
func (a *scripted) Cancel(context.Context, sdk.CancelNotification) error { return nil }
