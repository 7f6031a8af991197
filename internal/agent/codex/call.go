package codex

import (
	"slices"

	"orca/chat"
	"orca/internal/agent"
)

// call is a tool call that has not completed.
type call struct {
	key     string
	tool    chat.Tool
	command string // that it runs, if any
	shown   bool   // it has a row
	task    string // the key of its other row, once it has outlived its turn
	stopped bool
}

// startCall gives a subagent's call no row yet, which the chat's turn would cancel as it ended.
func (s *session) startCall(t *thread, it item) {
	tool, isCall := it.tool(s.launch.Dir)
	if !isCall {
		return
	}
	c := &call{key: s.newKey(), tool: tool, command: unwrapped(it.Command), shown: t == s.main && t.turn != ""}
	if t.calls[it.ID] = c; c.shown {
		s.report(c, chat.Running, "")
	}
}

func (s *session) output(t *thread, item, delta string) {
	switch c := t.calls[item]; {
	case c == nil || c.stopped || delta == "":
	case c.task != "":
		s.emit(agent.Text{Key: c.task, Kind: chat.KindTool, Delta: delta})
	case c.shown:
		s.emit(agent.Text{Key: c.key, Kind: chat.KindTool, Delta: delta})
	}
}

// endCall leaves a subagent's reading to its own row, but never what it changed or ran.
func (s *session) endCall(t *thread, it item) {
	tool, isCall := it.tool(s.launch.Dir)
	if !isCall {
		return
	}
	c := t.calls[it.ID]
	if delete(t.calls, it.ID); c == nil {
		c = &call{key: s.newKey()}
	}
	c.tool = tool
	c.tool.Subagent = t.job.name
	state, output := it.state(), it.output()
	if (c.stopped || t == s.main && s.turn.stopping) && state != chat.Done {
		state, c.tool.ExitCode = chat.Cancelled, nil
	}
	if t == s.main || tool.Action != chat.Read && tool.Action != chat.Search {
		s.report(c, state, output)
	}
	if c.task != "" {
		if state == chat.Denied {
			state = chat.Cancelled
		}
		s.emit(agent.Task{Key: c.task, Kind: chat.KindTask, State: state, Text: output})
	}
}

func (s *session) report(c *call, state chat.State, output string) {
	tool := c.tool
	tool.Changes = slices.Clone(tool.Changes)
	s.emit(agent.ToolCall{Key: c.key, State: state, Tool: tool, Output: output})
}

// leaveCalls makes a background task of each command that a turn leaves running.
func (s *session) leaveCalls(t *thread) {
	for id, c := range t.calls {
		switch {
		case c.task != "" || c.stopped:
		case c.command == "":
			delete(t.calls, id)
		default:
			if c.task = s.newKey(); c.shown {
				s.report(c, chat.Done, "")
			}
			s.emit(agent.Task{Key: c.task, Kind: chat.KindTask, State: chat.Running, Title: c.command})
		}
	}
}

func (it item) state() chat.State {
	switch {
	case it.Status == "declined" || it.Error.Message == "user rejected MCP tool call":
		return chat.Denied
	case it.Status == "failed":
		return chat.Errored
	case it.Status == "interrupted":
		return chat.Cancelled
	default:
		return chat.Done
	}
}
