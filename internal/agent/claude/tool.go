package claude

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// input holds the arguments of Claude Code's own tools. Each has a few of them.
type input struct {
	Command     string `json:"command"`
	Description string `json:"description"`
	Pattern     string `json:"pattern"`
	Query       string `json:"query"`
	URL         string `json:"url"`
	Skill       string `json:"skill"`
	Notebook    string `json:"notebook_path"`

	Path       string `json:"file_path"`
	Content    string `json:"content"`
	Old        string `json:"old_string"`
	New        string `json:"new_string"`
	ReplaceAll bool   `json:"replace_all"`

	Todos     []todo          `json:"todos"`
	Plan      string          `json:"plan"`
	Questions json.RawMessage `json:"questions"`
}

// call is one use of a tool.
type call struct {
	tool      chat.Tool
	input     input
	delegated bool // made by a subagent
	drafts    bool // writes the plan that a card will show
}

// newCall describes a call. Its Input is shown unless every argument is said
// by the rest, so an approval hides nothing.
func newCall(name string, arguments json.RawMessage) *call {
	in := wire.Lenient[input](arguments)
	c := &call{input: in, tool: chat.Tool{Name: name}}
	var said []string
	describe := func(action chat.Action, subject string, names ...string) {
		c.tool.Action, c.tool.Subject, said = action, subject, names
	}
	switch name {
	case "Bash", "PowerShell", "Monitor":
		describe(chat.Run, in.Command, "command", "description", "timeout", "run_in_background")
	case "Read":
		describe(chat.Read, in.Path, "file_path", "offset", "limit")
	case "Edit":
		describe(chat.Edit, in.Path, "file_path", "old_string", "new_string", "replace_all")
		c.tool.Changes = c.excerpt()
	case "Write":
		describe(chat.Edit, in.Path, "file_path", "content")
		c.tool.Changes = c.excerpt()
	case "NotebookEdit":
		describe(chat.Edit, in.Notebook)
	case "Glob", "Grep", "WebSearch":
		describe(chat.Search, cmp.Or(in.Pattern, in.Query), "pattern", "query")
	case "WebFetch":
		describe(chat.Fetch, in.URL, "url")
	case "Agent", "Task":
		describe(chat.Delegate, in.Description, "description")
	case "Skill":
		describe(chat.Other, in.Skill, "skill")
	default:
		describe(chat.Other, "")
		if qualified, isMCP := strings.CutPrefix(name, "mcp__"); isMCP {
			c.tool.Subject = strings.Replace(qualified, "__", ": ", 1)
		}
	}
	unsaid := wire.Lenient[map[string]json.RawMessage](arguments)
	maps.DeleteFunc(unsaid, func(name string, _ json.RawMessage) bool { return slices.Contains(said, name) })
	if len(unsaid) > 0 {
		c.tool.Input = quote.JSON(arguments)
	}
	return c
}

// shownOtherwise reports whether a card, a checklist, a subagent's row or the chat's
// mode stands for the call, or it is only the agent's own bookkeeping.
func (c *call) shownOtherwise() bool {
	switch c.tool.Name {
	case "AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "Agent", "Task", "ToolSearch", "TodoWrite":
		return true
	default:
		return c.drafts
	}
}
