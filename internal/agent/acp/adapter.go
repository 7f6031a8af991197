// Package acp is the adapter for the Agent Client Protocol, version 1.
//
// It takes its types from the Go SDK but not its client connection, which
// closes when 1,024 updates are queued or a line passes 10 MiB.
package acp

import (
	"context"
	"regexp"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
)

// Adapter speaks to any ACP agent.
type Adapter struct{}

// Prepare implements [agent.Adapter].
func (Adapter) Prepare(launch agent.Launch, emit func(agent.Event)) agent.Session {
	return &session{
		launch:   launch,
		conn:     rpc.New(rpc.Standard),
		sink:     emit,
		opening:  make(chan struct{}, 1),
		product:  unknown,
		menu:     newMenu(),
		untitled: launch.Untitled,
		calls:    map[string]*call{},
		cards:    map[string]card{},
		granted:  map[grant]bool{},
	}
}

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+`)

// Probe asks only for the version. No flag is common to all ACP agents, so a
// failure is left for Greet to judge, and only a session shows who is signed in.
func (Adapter) Probe(ctx context.Context, run agent.Runner) chat.Health {
	output, err := run(ctx, "--version")
	if err != nil {
		return chat.Health{}
	}
	return chat.Health{Version: string(versionPattern.Find(output))}
}
