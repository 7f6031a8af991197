package claude

import (
	"encoding/json"

	"orca/chat"
)

// PastCall returns the item for a call that another program recorded, with no outcome yet.
func PastCall(name string, arguments json.RawMessage) chat.Item {
	c := newCall(name, arguments)
	if name == "TodoWrite" && len(c.input.Todos) > 0 {
		return chat.Item{Kind: chat.KindChecklist, State: chat.Done, Steps: checklist(c.input.Todos).Steps}
	}
	return chat.Item{Kind: chat.KindTool, Tool: &c.tool}
}
