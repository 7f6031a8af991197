package claude

import (
	"strings"
	"testing"

	"orca/chat"
)

func TestNoArgumentOfACallIsHidden(t *testing.T) {
	deep := `{"a":` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "}"
	for arguments, tool := range map[string]chat.Tool{
		`{"command":"ls","timeout":5,"run_in_background":true}`: {Name: "Bash", Action: chat.Run, Subject: "ls"},
		`{"command":"ls","dangerouslyDisableSandbox":true}`: {
			Name: "Bash", Action: chat.Run, Subject: "ls", Input: "{\n  \"command\": \"ls\",\n  \"dangerouslyDisableSandbox\": true\n}",
		},
		`{"url":"http://127.0.0.1/"}`: {Name: "WebFetch", Action: chat.Fetch, Subject: "http://127.0.0.1/"},
		`{"pattern":"TODO"}`:          {Name: "Grep", Action: chat.Search, Subject: "TODO"},
		`{"command":["drop"]}`:        {Name: "mcp__db__run", Action: chat.Other, Subject: "db: run", Input: "{\n  \"command\": [\n    \"drop\"\n  ]\n}"},
		deep:                          {Name: "New", Action: chat.Other, Input: deep},
	} {
		want(t, newCall(tool.Name, []byte(arguments)).tool, tool)
	}
}
