package agent

import (
	"cmp"
	"encoding/json"
	"regexp"

	"orca/chat"
)

// The names of Orca's MCP server and of its tools, and the argument that has Orca's programs run it.
const (
	OwnServer      = "orca"
	ServerArgument = "mcp"

	StartWorkerTool = "start_worker"
	SendMailTool    = "send_mail"
	ListChatsTool   = "list_chats"
)

// ownTool matches each way that agents join a server's name to a tool's.
var ownTool = regexp.MustCompile(`^(?:mcp_+)?` + OwnServer + `[_.]+(\w+)$`)

// Recognized describes a call to one of Orca's own tools by what it does, and leaves any other alone.
func Recognized(tool chat.Tool) chat.Tool {
	match := ownTool.FindStringSubmatch(cmp.Or(tool.Name, tool.Subject)) // some agents only give it as a title
	if match == nil || tool.Action != chat.Other {
		return tool
	}
	var input struct{ Name, Task, Text string }
	_ = json.Unmarshal([]byte(tool.Input), &input) // some agents never say
	switch match[1] {
	case StartWorkerTool:
		tool.Action, tool.Subject = chat.StartWorker, cmp.Or(input.Name, input.Task)
	case SendMailTool:
		tool.Action, tool.Subject = chat.SendMail, input.Text
	case ListChatsTool:
		tool.Action, tool.Subject = chat.ListChats, ""
	}
	return tool
}
