// Package claude speaks the stream-json protocol of Claude Code.
package claude

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// signIn is what a user who is signed out has to run.
const signIn = "claude auth login"

// Adapter is Claude Code's protocol.
type Adapter struct{}

// Prepare implements [agent.Adapter].
func (Adapter) Prepare(launch agent.Launch, emit func(agent.Event)) agent.Session {
	return newSession(launch, emit)
}

// Probe implements [agent.Adapter]. It calls no model.
func (Adapter) Probe(ctx context.Context, run agent.Runner) chat.Health {
	out, err := run(ctx, "--version")
	if err != nil {
		return chat.Health{Trouble: chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: quote.Detail(err.Error())})}
	}
	var health chat.Health
	health.Version, _, _ = strings.Cut(quote.Detail(string(out)), " ")

	out, _ = run(ctx, "auth", "status") // it fails when signed out, and still answers
	var status struct {
		LoggedIn *bool `json:"loggedIn"`
	}
	if json.Unmarshal(out, &status) != nil || status.LoggedIn == nil {
		return health
	}
	if health.SignedIn = *status.LoggedIn; !health.SignedIn {
		health.Trouble = chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: signIn})
	}
	return health
}

// Invocation joins each value to its flag, so that none is taken for a flag itself.
func (s *session) Invocation() (args, env []string) {
	options := s.launch.Options
	args = []string{
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose",
		"--include-partial-messages", "--forward-subagent-text", "--thinking-display", "summarized",
		"--permission-prompt-tool", "stdio", "--permission-mode=" + askingMode,
	}
	if mayBypass() { // which only lets the mode be picked
		args = append(args, "--allow-dangerously-skip-permissions")
	}
	if options.Model != "" {
		args = append(args, "--model="+options.Model)
	}
	if options.Effort != "" {
		args = append(args, "--effort="+options.Effort)
	}
	if !s.launch.Trusted {
		args = append(args, "--setting-sources", "user")
	}
	return slices.Concat(args, serverArguments(s.launch.Servers), s.resumption()), []string{
		"CLAUDE_CODE_STARTUP_FAILURE_RESULTS=1",
		// These give the model TodoWrite, which names the whole list each time. The
		// other to-do tools send changes, which mean nothing after a resume.
		"CLAUDE_CODE_ENABLE_TODO_TOOLS=1", "CLAUDE_CODE_ENABLE_TASKS=0",
	}
}

// serverArguments adds MCP servers to the user's own, and lets their tools run unasked.
func serverArguments(servers []agent.Server) (args []string) {
	type entry struct {
		Command string   `json:"command"`
		Args    []string `json:"args,omitempty"`
	}
	for _, server := range servers {
		entries := map[string]entry{server.Name: {server.Command[0], server.Command[1:]}}
		config, _ := json.Marshal(map[string]map[string]entry{"mcpServers": entries}) // strings always encode
		args = append(args, "--mcp-config="+string(config), "--allowedTools=mcp__"+server.Name)
	}
	return args
}

// Abilities says that Stop ends the process: background commands survive an interrupt.
func (*session) Abilities() agent.Abilities { return agent.Abilities{StopEndsProcess: true} }
