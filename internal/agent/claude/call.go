package claude

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/smallfile"
)

const callPrefix = "tool/"

func (s *session) startCall(b block, delegated bool) {
	c := newCall(b.Name, b.Input)
	c.delegated, c.drafts = delegated, c.tool.Action == chat.Edit && s.isPlanFile(c.input.Path)
	s.calls[b.ID] = c
	if !delegated && !c.shownOtherwise() {
		s.report(b.ID, c, chat.Running, "")
	}
}

// isPlanFile reports whether a path is where the agent drafts the plan that it is about to propose.
func (s *session) isPlanFile(path string) bool {
	return s.options.Mode == planningMode && s.intro.Styles != "" && filepath.Ext(path) == ".md" &&
		filepath.Dir(path) == filepath.Join(filepath.Dir(s.intro.Styles), "plans")
}

func (s *session) report(id string, c *call, state chat.State, output string) {
	tool := c.tool
	tool.Changes = slices.Clone(tool.Changes)
	s.emit(agent.ToolCall{Key: callPrefix + id, State: state, Tool: tool, Output: output})
}

func (s *session) toolResults(subagent string, frame userFrame) {
	for _, b := range frame.Message.Content {
		c, running := s.calls[b.CallID]
		if b.Type != "tool_result" || !running {
			continue
		}
		delete(s.calls, b.CallID)

		state, output := chat.Done, b.Content.text()
		if b.IsError {
			state, output = c.failed(output, frame.meta(b.CallID))
		} else {
			output = c.succeeded(output, frame.Outcome)
		}
		s.endStep(subagent, b.CallID, state)
		if state == chat.Done && c.tool.Name == "TodoWrite" && !c.delegated {
			s.emit(checklist(c.input.Todos))
		}
		if c.worthARow(state) {
			s.report(b.CallID, c, state, output)
		}
	}
}

func (frame userFrame) meta(id string) callMeta {
	for _, meta := range frame.Meta {
		if meta.ID == id {
			return meta
		}
	}
	return callMeta{}
}

// worthARow leaves a subagent's reading to its own row's progress, but never
// what it changed or ran.
func (c *call) worthARow(state chat.State) bool {
	switch {
	case c.shownOtherwise():
		return state == chat.Errored && !c.delegated
	case c.delegated:
		return c.tool.Action != chat.Read && c.tool.Action != chat.Search
	default:
		return true
	}
}

// succeeded returns the output without what only the model is meant to read.
func (c *call) succeeded(text string, result outcome) string {
	switch {
	case c.tool.Action == chat.Run && result.Stdout != nil:
		return strings.Trim(result.wholeStdout()+"\n"+result.Stderr, "\n")
	case len(c.tool.Changes) > 0:
		if result.OriginalFile != nil { // which comes with LF, whatever the file had
			c.input.Content = strings.ReplaceAll(c.input.Content, "\r\n", "\n")
			c.compare(*result.OriginalFile)
		} else if result.Type == "create" {
			c.compare("")
		}
		return ""
	default:
		return text
	}
}

// wholeStdout ends with the name of the file where that is too large to show.
func (o outcome) wholeStdout() string {
	if o.Saved == "" {
		return *o.Stdout
	}
	if whole, err := smallfile.Read(o.Saved, maxFile); err == nil {
		return strings.TrimSuffix(strings.ToValidUTF8(string(whole), "\uFFFD"), "\n")
	}
	return *o.Stdout + "\n" + chat.Gap + "\n" + o.Saved
}

func (c *call) failed(text string, meta callMeta) (chat.State, string) {
	switch {
	case meta.NotRun == "user-rejected" || meta.NotRun == "interrupted" || meta.NotRun == "cancelled":
		return chat.Cancelled, ""
	case meta.Decision.Source == "user_reject": // the card holds the user's reason
		return chat.Denied, ""
	case meta.NotRun != "":
		return chat.Denied, text
	}
	status, output, _ := strings.Cut(text, "\n")
	if code, err := strconv.Atoi(strings.TrimPrefix(status, "Exit code ")); err == nil && c.tool.Action == chat.Run {
		c.tool.ExitCode = &code
		return chat.Errored, output
	}
	return chat.Errored, strings.TrimSuffix(strings.TrimPrefix(text, "<tool_use_error>"), "</tool_use_error>")
}
