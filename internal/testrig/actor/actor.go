// Package actor is an ACP agent for tests. It does what each line of a message
// says, and logs what reached it:
//
//	say TEXT   replies with TEXT, in which Go's escapes count
//	stream N   replies with N numbered pieces, a few milliseconds apart
//	run N      runs a tool that prints N numbered lines in colour
//	print FILE runs a tool that prints that file
//	ask TEXT   asks to run TEXT, and replies with the option that was picked
//	spawn      leaves behind a process that has its own session
//	cling      does the same with one that ignores SIGTERM
//	await FILE waits until that file exists
//	hang       waits until the turn is cancelled
//	freeze     never ends the turn, cancelled or not
//	linger     has the process outlast its input and SIGTERM by a moment
//	fail       fails the turn
//
// Any other line is ignored, so it can name the message.
package actor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/gofrs/flock"
	"github.com/google/uuid"
)

const (
	pace       = 5 * time.Millisecond
	lingerTime = 300 * time.Millisecond
)

// serve speaks ACP on standard input and output until the input ends. All
// actors that are given one folder share its log.
func serve(dir string) {
	a := &actor{dir: dir, connected: make(chan struct{})}
	a.client = sdk.NewAgentSideConnection(a, os.Stdout, os.Stdin)
	a.client.SetLogger(slog.New(slog.DiscardHandler))
	close(a.connected)
	<-a.client.Done()
	if a.lingers.Load() {
		time.Sleep(lingerTime)
	}
}

type actor struct {
	sdk.Agent // stands for the methods that Orca doesn't call
	dir       string
	client    *sdk.AgentSideConnection
	connected chan struct{}
	session   atomic.Pointer[flock.Flock] // held until the process ends
	lingers   atomic.Bool
}

func (a *actor) Initialize(context.Context, sdk.InitializeRequest) (sdk.InitializeResponse, error) {
	<-a.connected
	abilities := sdk.AgentCapabilities{
		PromptCapabilities:  sdk.PromptCapabilities{Image: true},
		SessionCapabilities: sdk.SessionCapabilities{Resume: &sdk.SessionResumeCapabilities{}},
	}
	return sdk.InitializeResponse{ProtocolVersion: sdk.ProtocolVersionNumber, AgentCapabilities: abilities}, nil
}

func (a *actor) NewSession(context.Context, sdk.NewSessionRequest) (sdk.NewSessionResponse, error) {
	id := sdk.SessionId(uuid.NewString())
	return sdk.NewSessionResponse{SessionId: id}, a.hold(id)
}

func (a *actor) ResumeSession(_ context.Context, request sdk.ResumeSessionRequest) (sdk.ResumeSessionResponse, error) {
	return sdk.ResumeSessionResponse{}, a.hold(request.SessionId)
}

func (a *actor) hold(id sdk.SessionId) error {
	lock := flock.New(filepath.Join(a.dir, string(id)+".lock"))
	a.session.Store(lock)
	if alone, err := lock.TryLock(); alone || err != nil {
		return err
	}
	return record(a.dir, Entry{Shared: string(id)})
}

// Cancel has nothing to do: the SDK cancels the prompt's context.
func (a *actor) Cancel(context.Context, sdk.CancelNotification) error { return nil }

func (a *actor) Prompt(ctx context.Context, request sdk.PromptRequest) (sdk.PromptResponse, error) {
	var text string
	if first := request.Prompt[0].Text; first != nil { // or else it has only images
		text = first.Text
	}
	err := record(a.dir, Entry{Message: text})
	for line := range strings.SplitSeq(text, "\n") {
		if err == nil && ctx.Err() == nil {
			err = a.act(ctx, request.SessionId, line)
		}
	}
	if ctx.Err() != nil {
		return sdk.PromptResponse{StopReason: sdk.StopReasonCancelled}, nil
	}
	return sdk.PromptResponse{StopReason: sdk.StopReasonEndTurn}, err
}

func (a *actor) act(ctx context.Context, id sdk.SessionId, line string) (err error) {
	verb, rest, _ := strings.Cut(line, " ")
	count, _ := strconv.Atoi(rest)
	if unquoted, err := strconv.Unquote(`"` + rest + `"`); err == nil {
		rest = unquoted
	}
	show := func(update sdk.SessionUpdate) error {
		return a.client.SessionUpdate(ctx, sdk.SessionNotification{SessionId: id, Update: update})
	}
	switch verb {
	case "say":
		return show(sdk.UpdateAgentMessageText(rest))
	case "stream":
		for i := 1; i <= count && err == nil; i++ {
			err = show(sdk.UpdateAgentMessageText(fmt.Sprintf("%d ", i)))
			time.Sleep(pace)
		}
	case "run":
		var output strings.Builder
		for i := range count {
			fmt.Fprintf(&output, "\x1b[32mline %d\x1b[0m\n", i+1)
		}
		return run(show, output.String())
	case "print":
		output, err := os.ReadFile(rest)
		return errors.Join(err, run(show, string(output)))
	case "ask":
		picked, err := a.ask(ctx, id, rest)
		return errors.Join(err, show(sdk.UpdateAgentMessageText("picked "+picked)))
	case "spawn":
		return exec.Command("setsid", "--fork", "sleep", "600").Run()
	case "cling":
		return exec.Command("setsid", "--fork", "sh", "-c", `trap "" TERM HUP; exec sleep 600`).Run()
	case "await":
		await(ctx, rest)
	case "hang":
		<-ctx.Done()
	case "freeze":
		select {}
	case "linger":
		signal.Ignore(syscall.SIGTERM, syscall.SIGPIPE)
		a.lingers.Store(true)
	case "fail":
		return errors.New("told to fail")
	}
	return err
}

func await(ctx context.Context, file string) {
	for _, err := os.Stat(file); err != nil && ctx.Err() == nil; _, err = os.Stat(file) {
		time.Sleep(pace)
	}
}

func run(show func(sdk.SessionUpdate) error, output string) error {
	call := sdk.ToolCallId(uuid.NewString())
	err := show(sdk.StartToolCall(call, "count", sdk.WithStartKind(sdk.ToolKindExecute), sdk.WithStartStatus(sdk.ToolCallStatusInProgress)))
	time.Sleep(10 * pace)
	content := []sdk.ToolCallContent{sdk.ToolContent(sdk.TextBlock(output))}
	return errors.Join(err, show(sdk.UpdateToolCall(call, sdk.WithUpdateStatus(sdk.ToolCallStatusCompleted), sdk.WithUpdateContent(content))))
}

func (a *actor) ask(ctx context.Context, id sdk.SessionId, command string) (picked string, err error) {
	response, err := a.client.RequestPermission(ctx, sdk.RequestPermissionRequest{
		SessionId: id,
		ToolCall:  sdk.ToolCallUpdate{ToolCallId: sdk.ToolCallId(uuid.NewString()), Title: sdk.PatchSet(command), Kind: sdk.PatchSet(sdk.ToolKindExecute)},
		Options: []sdk.PermissionOption{
			{OptionId: "always", Kind: sdk.PermissionOptionKindAllowAlways, Name: "Always"},
			{OptionId: "once", Kind: sdk.PermissionOptionKindAllowOnce, Name: "Once"},
			{OptionId: "no", Kind: sdk.PermissionOptionKindRejectOnce, Name: "No"},
		},
	})
	if selected := response.Outcome.Selected; selected != nil {
		picked = string(selected.OptionId)
	}
	return picked, err
}
