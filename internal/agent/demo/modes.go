package demo

import (
	"context"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
)

// The modes. They have no names, so Orca words them by what they allow.
const (
	asking   sdk.SessionModeId = "ask"
	editing  sdk.SessionModeId = "edit"
	planning sdk.SessionModeId = "plan"
)

var modes = []sdk.SessionMode{{Id: asking}, {Id: editing}, {Id: planning}}

// opened lists the commands, and returns the modes of a session that has just opened.
func (a *scripted) opened(ctx context.Context, id sdk.SessionId) (*sdk.SessionModeState, error) {
	commands := &sdk.SessionAvailableCommandsUpdate{AvailableCommands: []sdk.AvailableCommand{
		{Name: "tour", Description: a.words.Text("demo.commandTour")},
		{Name: "long", Description: a.words.Text("demo.commandLong")},
		{Name: "help", Description: a.words.Text("demo.commandHelp")},
		{Name: chat.CompactCommand},
	}}
	err := a.client.SessionUpdate(ctx, sdk.SessionNotification{SessionId: id, Update: sdk.SessionUpdate{AvailableCommandsUpdate: commands}})
	return &sdk.SessionModeState{AvailableModes: modes, CurrentModeId: asking}, err
}

func (a *scripted) SetSessionMode(_ context.Context, request sdk.SetSessionModeRequest) (sdk.SetSessionModeResponse, error) {
	if !slices.ContainsFunc(modes, func(mode sdk.SessionMode) bool { return mode.Id == request.ModeId }) {
		return sdk.SetSessionModeResponse{}, sdk.NewInvalidParams(request.ModeId)
	}
	a.sessions.pick(request.SessionId, func(p *picks) { p.mode = request.ModeId })
	return sdk.SetSessionModeResponse{}, nil
}

// approved proposes a plan, and leaves plan mode if the user takes it.
func (t turn) approved(plan string) bool {
	id := newCallID()
	if !t.permitted(id, "", sdk.ToolKindSwitchMode, sdk.ToolContent(sdk.TextBlock(plan))) {
		return false
	}
	t.sessions.pick(t.id, func(p *picks) { p.mode = asking })
	t.send(finished(id, "", nil))
	t.send(sdk.SessionUpdate{CurrentModeUpdate: &sdk.SessionCurrentModeUpdate{CurrentModeId: asking}})
	return true
}

// With no model there is no context, so the meter counts messages.
const (
	contextSize      = 200_000
	tokensPerMessage = 8_000
)

func (t turn) meter(messages int) {
	t.show(sdk.SessionUpdate{UsageUpdate: &sdk.SessionUsageUpdate{Used: min(int64(messages)*tokensPerMessage, contextSize), Size: contextSize}})
}
