package acp

import (
	"reflect"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
)

// liveOutput is how much of a running call's output is reported. Agents send
// all of it again with each addition, which would cost the journal its square.
const liveOutput = 4 << 10

func (s *session) updateCall(update sdk.ToolCallUpdate, starts bool) {
	if _, known := s.calls[string(update.ToolCallId)]; !known && !starts && s.phase == idle {
		return // an afterword on a call whose end was reported
	}
	updated := s.callFor(update.ToolCallId, starts)
	updated.apply(update)
	s.began()
	s.report(updated)
}

// callFor returns the call with that id. Any mention of one may be the first,
// and an id that is done with may start another.
func (s *session) callFor(id sdk.ToolCallId, starts bool) *call {
	s.turn.usedTool = true
	known := s.calls[string(id)]
	if known == nil || starts && (known.left || known.state() != chat.Running) {
		known = &call{key: s.newKey(), dir: s.launch.Dir}
		if name, _, found := strings.Cut(string(id), "__"); found && s.product == gemini { // its only mention of the tool's name
			known.name = name
		}
		s.calls[string(id)] = known
	}
	return known
}

func (s *session) report(c *call) {
	if c.reported == nil {
		s.endText()
	}
	c.stopped = c.stopped || s.phase == stopping && (c.reported == nil || c.reported.State == chat.Running)
	event := agent.ToolCall{Key: c.key, State: c.state(), Tool: c.tool(), Output: c.output}
	if c.onlyAnnounced() {
		event.Tool.Name, event.Tool.Subject = c.title, ""
	}
	if event.State == chat.Running && !c.left {
		event.Output = tail(event.Output)
	}
	if event.State == chat.Running && c.left && c.delegates { // no turn's end closes a subagent's row
		event.State = chat.Cancelled
	}
	if reflect.DeepEqual(c.reported, &event) || c.proposes && event.State != chat.Errored {
		return
	}
	switch {
	case c.delegates || event.Tool.Action == chat.Delegate:
		s.reportSubagent(c, event)
	case c.input.Todos != nil && event.State == chat.Done:
		s.withdrawCall(c)
		s.emit(checklist(c.input.Todos))
	default:
		c.shown = true
		s.emit(event)
	}
	event.Key = c.key
	c.reported = &event
}

// withdrawCall takes back a call's row, for an item of another kind to stand for it.
func (s *session) withdrawCall(c *call) {
	if c.shown {
		s.emit(agent.Withdrawn{Key: c.key})
		c.key, c.shown = s.newKey(), false
	}
}

// leaveCalls forgets the finished calls and reports the whole output of the
// rest, which the agent may yet finish after their turn.
func (s *session) leaveCalls() {
	for id, c := range s.calls {
		if c.reported == nil || c.state() != chat.Running {
			delete(s.calls, id)
			continue
		}
		c.left = true
		if s.report(c); c.delegates {
			delete(s.calls, id)
		}
	}
}

func tail(output string) string {
	if len(output) <= liveOutput {
		return output
	}
	return chat.Gap + "\n" + strings.ToValidUTF8(output[len(output)-liveOutput:], "")
}
