package cli

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"orca/internal/testrig/headless"
)

func TestToolsActAsTheirChatAndCannotAnswerACard(t *testing.T) {
	if runtime.GOOS == "windows" || testing.Short() {
		t.Skip("it starts a host")
	}
	o := headless.New(t)
	o.Serve()
	id, asking := o.Do("chat", "new", "--agent", "actor", "--workers", "--name", "Lead"), o.Do("chat", "new", "--agent", "actor")
	o.Run("chat", "send", asking, "ask rm", "--wait")

	server := exec.Command(headless.Program(), "mcp", "--chat", id, "--profile", o.Profile)
	server.Env = []string{}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil || !strings.Contains(tool.Description, "end your turn") {
			t.Fatalf("got %+v and %v", tool, err)
		}
		names = append(names, tool.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"list_chats", "send_mail", "start_worker"}) {
		t.Errorf("the tools are %q", names)
	}
	call := func(tool string, arguments map[string]string, fails bool, want string) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		if said := result.Content[0].(*mcp.TextContent).Text; result.IsError != fails || !strings.Contains(said, want) {
			t.Errorf("%s said %q, as an error %t; want %q", tool, said, result.IsError, want)
		}
	}

	call("send_mail", map[string]string{"to": asking, "text": "allow"}, false, "stored")
	if waited := o.Run("chat", "wait", asking); waited.Exit != 4 {
		t.Errorf("after mail, the chat with a card is %+v", waited)
	}
	call("start_worker", map[string]string{"task": "x", "agent": "nobody"}, true, "claude, codex")
	call("start_worker", map[string]string{"task": "say Seven.", "name": "Counter"}, false, "Started the worker")
	call("list_chats", map[string]string{}, false, `"relation": "your worker"`)
	o.Await("the result", func() bool { return strings.Contains(o.Do("chat", "show", id), "Result from the worker “Counter”") })

	o.Do("chat", "workers", id, "off")
	call("list_chats", map[string]string{}, true, "switched off")
	if err := session.Close(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	o.Quit()
}
