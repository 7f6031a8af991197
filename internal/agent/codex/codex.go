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
	"orca/internal/agent/rpc"
)

// signIn is what a user who is signed out has to run.
const signIn = "codex login"

// Adapter is Codex's protocol.
type Adapter struct{}

// Prepare implements [agent.Adapter].
func (Adapter) Prepare(launch agent.Launch, emit func(agent.Event)) agent.Session {
	return newSession(launch, emit)
}

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+\S*`)

// Probe implements [agent.Adapter]. It calls no model.
func (Adapter) Probe(ctx context.Context, run agent.Runner) chat.Health {
	out, err := run(ctx, "--version")
	if err != nil {
		return chat.Health{Trouble: chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: detail(err.Error())})}
	}
	health := chat.Health{Version: string(versionPattern.Find(out))}
	if _, err := run(ctx, "login", "status"); err == nil {
		health.SignedIn = true
		return health
	}

	// A provider with a key of its own needs no login. Only the slower doctor knows.
	out, _ = run(ctx, "doctor", "--json") // it fails if any check does, and still answers
	type check struct{ Status, Summary string }
	switch credentials := rpc.Lenient[struct{ Checks map[string]check }](out).Checks["auth.credentials"]; credentials.Status {
	case "ok":
		health.SignedIn = true
	case "fail":
		health.Trouble = chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: signIn, Detail: detail(credentials.Summary)})
	}
	return health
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
