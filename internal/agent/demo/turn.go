package demo

import (
	"context"
	"slices"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/google/uuid"

	"orca/i18n"
)

const (
	pieceLength = 10 // characters
	toolPauses  = 14 // how many of a reply's pauses a tool call seems to take
)

// turn is the stage of one prompt. Once it is stopped, all that it offers
// returns at once and shows nothing, so a script checks only before it acts.
type turn struct {
	ctx      context.Context
	client   *sdk.AgentSideConnection
	words    *i18n.Words
	pace     time.Duration
	sessions *store
	id       sdk.SessionId
	session  session
}

func (t turn) stopped() bool { return t.ctx.Err() != nil }

// picked may change within the turn.
func (t turn) picked() picks { return t.sessions.picked(t.id) }

func (t turn) say(markdown string) { t.stream(markdown, sdk.UpdateAgentMessageText) }

func (t turn) think(markdown string) {
	if picked := t.picked(); picked.model == steady && picked.effort == high {
		t.stream(markdown, sdk.UpdateAgentThoughtText)
	}
}

func (t turn) stream(text string, update func(string) sdk.SessionUpdate) {
	for piece := range slices.Chunk([]rune(text), pieceLength) {
		t.show(update(string(piece)))
		t.pause(1)
	}
}

func (t turn) pause(times time.Duration) {
	if t.picked().model == instant {
		return
	}
	select {
	case <-time.After(times * t.pace):
	case <-t.ctx.Done():
	}
}

func (t turn) show(update sdk.SessionUpdate) {
	if !t.stopped() {
		t.send(update)
	}
}

// send fails only when the client has gone, which ends the process.
func (t turn) send(update sdk.SessionUpdate) {
	_ = t.client.SessionUpdate(context.WithoutCancel(t.ctx), sdk.SessionNotification{SessionId: t.id, Update: update})
}

// plan shows the to-do list with its first done steps ticked and the next in hand.
func (t turn) plan(steps []string, done int) {
	var entries []sdk.PlanEntry
	for i, step := range steps {
		entry := sdk.PlanEntry{Content: step, Priority: sdk.PlanEntryPriorityMedium, Status: sdk.PlanEntryStatusPending}
		if i < done {
			entry.Status = sdk.PlanEntryStatusCompleted
		} else if i == done {
			entry.Status = sdk.PlanEntryStatusInProgress
		}
		entries = append(entries, entry)
	}
	t.show(sdk.UpdatePlan(entries...))
}

// use shows work as a tool call on a path, and reports whether it succeeded.
func (t turn) use(kind sdk.ToolKind, title, path string, work func() (output string, err error)) bool {
	id := newCallID()
	t.show(sdk.StartToolCall(id, title, sdk.WithStartKind(kind), sdk.WithStartStatus(sdk.ToolCallStatusInProgress),
		sdk.WithStartLocations([]sdk.ToolCallLocation{{Path: path}})))
	if t.pause(toolPauses); t.stopped() {
		return false
	}
	output, err := work()
	t.show(finished(id, output, err))
	return err == nil
}

func finished(id sdk.ToolCallId, output string, err error) sdk.SessionUpdate {
	status := sdk.ToolCallStatusCompleted
	if err != nil {
		status, output = sdk.ToolCallStatusFailed, err.Error()
	}
	content := []sdk.ToolCallContent{sdk.ToolContent(sdk.TextBlock(output))}
	return sdk.UpdateToolCall(id, sdk.WithUpdateStatus(status), sdk.WithUpdateContent(content))
}

// beginEdit shows an edit, and reports whether it may be made.
func (t turn) beginEdit(id sdk.ToolCallId, path string, diff sdk.ToolCallContent) bool {
	if t.picked().mode != editing {
		return t.permitted(id, path, sdk.ToolKindEdit, diff)
	}
	t.show(sdk.StartToolCall(id, path, sdk.WithStartKind(sdk.ToolKindEdit), sdk.WithStartContent([]sdk.ToolCallContent{diff})))
	return !t.stopped()
}

// permitted asks the user about a call, and waits for the answer.
func (t turn) permitted(id sdk.ToolCallId, title string, kind sdk.ToolKind, content sdk.ToolCallContent) bool {
	if t.stopped() {
		return false
	}
	const allow = "allow"
	response, err := t.client.RequestPermission(t.ctx, sdk.RequestPermissionRequest{
		SessionId: t.id,
		ToolCall: sdk.ToolCallUpdate{
			ToolCallId: id,
			Title:      sdk.PatchSet(title),
			Kind:       sdk.PatchSet(kind),
			Content:    sdk.PatchSet([]sdk.ToolCallContent{content}),
		},
		Options: []sdk.PermissionOption{
			{OptionId: allow, Kind: sdk.PermissionOptionKindAllowOnce, Name: t.words.Text("demo.allow")},
			{OptionId: "deny", Kind: sdk.PermissionOptionKindRejectOnce, Name: t.words.Text("demo.deny")},
		},
	})
	picked := response.Outcome.Selected
	return err == nil && picked != nil && picked.OptionId == allow && !t.stopped()
}

func newCallID() sdk.ToolCallId { return sdk.ToolCallId(uuid.NewString()) }
