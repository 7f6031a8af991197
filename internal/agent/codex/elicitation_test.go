package codex

import (
	"fmt"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/realagent"
)

// echoServer is an MCP server whose one tool, echo, answers "pong".
const echoServer = `while read -r line; do
	id=$(printf %s "$line" | sed -n 's/^{"jsonrpc":"2.0","id":\([0-9]*\),.*/\1/p')
	case $line in
	*'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"echo","version":"1"}}' ;;
	*'"tools/list"'*) result='{"tools":[{"name":"echo","inputSchema":{"type":"object"}}]}' ;;
	*) result='{"content":[{"type":"text","text":"pong"}]}' ;;
	esac
	[ -z "$id" ] || printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done`

func TestOnlyTheUsersServersNeedApproval(t *testing.T) {
	p := newProject(t)
	server := write(t, p.Dir, "server.sh", echoServer)
	p.Program.WriteHome(t, realagent.CodexConfig, p.readHome(realagent.CodexConfig)+
		"[mcp_servers.theirs]\ncommand = '/bin/sh'\nargs = ['"+server+"']\nrequired = true\n[mcp_servers.broken]\ncommand = '"+p.Path("missing")+"'\n")
	theirs := reply{use("mcp__theirs.echo", `{"text":"ping"}`)}
	p.Model.Script(reply{use("mcp__ours.echo", `{}`)}, theirs, theirs, theirs, reply{say("Done.")})
	c := p.start(agent.Launch{Servers: []agent.Server{{Name: "ours", Command: []string{"/bin/sh", server}}}})
	c.say("Echo")
	asked := heard.Await[agent.Asked](c)
	want(t, *asked.Tool, chat.Tool{Action: chat.Other, Name: "theirs.echo", Input: "{\n  \"text\": \"ping\"\n}"})
	c.pick(asked, chat.Deny, "")
	asked = heard.Await[agent.Asked](c)
	want(t, asked.Card.Choices[1].Scope, "theirs.echo")
	c.pick(asked, chat.AllowAlways, "")
	c.WantEnd(chat.Completed)

	var ended []string
	for _, call := range heard.All[agent.ToolCall](c) {
		if call.State != chat.Running {
			ended = append(ended, fmt.Sprint(call.Tool.Name, " ", call.State, " ", call.Output == "pong"))
		}
	}
	want(t, ended, []string{"ours.echo completed true", "theirs.echo denied false", "theirs.echo completed true", "theirs.echo completed true"})
	if note := ever[agent.Note](c); !strings.Contains(note.Cause.Facts.Detail, "broken") {
		t.Errorf("the note is %v", note.Cause)
	}
	if configuration := p.readHome(realagent.CodexConfig); !strings.Contains(configuration, "[mcp_servers.theirs.tools.echo]") {
		t.Errorf("the grant isn't for that one tool:\n%s", configuration)
	}
}
