package acp

import (
	"cmp"
	"strings"

	"orca/chat"
	"orca/internal/agent"
)

// reportSubagent shows a call that hands work to a subagent as that subagent.
// Agents report none of its steps, and it can't be stopped without its turn.
func (s *session) reportSubagent(c *call, event agent.ToolCall) {
	if !c.delegates {
		s.withdrawCall(c)
		c.delegates = true
	}
	task := agent.Task{Key: c.key, Kind: chat.KindSubagent, State: event.State, Title: cmp.Or(event.Tool.Subject, c.name)}
	task.Text = cmp.Or(taskResult(event.Output), c.input.Prompt)
	if task.State == chat.Denied {
		task.State = chat.Cancelled
	}
	s.emit(task)
}

// taskResult takes a result out of the tags that OpenCode puts round it for its model.
func taskResult(output string) string {
	_, rest, opened := strings.Cut(output, "<task_result>")
	if end := strings.LastIndex(rest, "</task_result>"); opened && end >= 0 {
		return strings.TrimSpace(rest[:end])
	}
	return output
}
