// Package codex speaks the protocol of `codex app-server`.
//
// A chat is one of Codex's threads. Its subagents are threads too, and report
// on the same pipe, so everything that arrives is routed by its thread's id.
package codex

import (
	"context"
	"regexp"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// Adapter is Codex's protocol.
type Adapter struct{}

// Prepare implements [agent.Adapter].
func (Adapter) Prepare(launch agent.Launch, emit func(agent.Event)) agent.Session {
	return newSession(launch, emit)
}

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+\S*`)

// Probe implements [agent.Adapter]. The sign-in state is the session's to
// tell: `codex login status` also fails for a provider that needs no login.
func (Adapter) Probe(ctx context.Context, run agent.Runner) chat.Health {
	out, err := run(ctx, "--version")
	if err != nil {
		return chat.Health{Trouble: chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: quote.Detail(err.Error())})}
	}
	return chat.Health{Version: string(versionPattern.Find(out))}
}

// Invocation turns on the to-do list, which the model isn't offered otherwise.
func (s *session) Invocation() (args, env []string) {
	args = []string{"app-server", "-c", "tools.update_plan.enabled=true"}
	if setting := trustSetting(s.launch.Dir, s.launch.Trusted); setting != "" {
		args = append(args, "-c", setting)
	}
	return args, nil
}

func (*session) Abilities() agent.Abilities { return agent.Abilities{} }
