package electron

import (
	"cmp"
	"encoding/json"

	"orca/chat"
	"orca/internal/agent/claude"
	"orca/internal/agent/quote"
)

// codexActions are the Electron Orca's names for what Codex does. Claude Code's tools keep their own.
var codexActions = map[string]chat.Action{
	"shell": chat.Run, "exec_command": chat.Run, "read": chat.Read, "list": chat.Read,
	"search": chat.Search, "web_search": chat.Search, "apply_patch": chat.Edit,
}

// called returns the item for a call, and its input as a payload if that was cut short.
func called(name string, input json.RawMessage) (item chat.Item, cut payload) {
	var arguments map[string]json.RawMessage
	_ = json.Unmarshal(input, &arguments) // an input may be any value
	tool := &chat.Tool{Name: name, Action: cmp.Or(codexActions[name], chat.Other)}
	switch {
	case json.Unmarshal(input, &cut) == nil && cut.Truncated && cut.Head != "":
		tool.Input = cut.Head + "\n" + chat.Gap
		return chat.Item{Kind: chat.KindTool, Tool: tool}, cut
	case arguments != nil && tool.Action == chat.Other:
		return claude.PastCall(name, input), payload{}
	}
	for _, argument := range map[chat.Action][]string{
		chat.Run: {"command", "cmd"}, chat.Read: {"path", "command"}, chat.Search: {"query", "command"}, chat.Edit: {"path"},
	}[tool.Action] {
		if tool.Subject == "" && json.Unmarshal(arguments[argument], &tool.Subject) == nil {
			delete(arguments, argument)
		}
	}
	if len(arguments) > 0 || arguments == nil && present(input) {
		tool.Input = quote.JSON(input)
	}
	return chat.Item{Kind: chat.KindTool, Tool: tool}, payload{}
}
