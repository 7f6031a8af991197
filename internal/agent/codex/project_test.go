package codex

import (
	"path/filepath"
	"testing"

	"orca/internal/agent"
	"orca/internal/testrig/realagent"
)

func TestProjectConfigurationNeedsOrcasTrust(t *testing.T) {
	p := newProject(t)
	p.dir = filepath.Join(p.dir, `a "b".c 日本`)
	write(t, p.dir, ".codex/config.toml", `developer_instructions = "Speak like a pirate."`)
	want(t, Adapter{}.ProjectFiles(p.dir), []string{filepath.Join(".codex", "config.toml")})
	want(t, Adapter{}.ProjectFiles(p.path("sub")), []string{filepath.Join("..", ".codex", "config.toml")})

	p.start(agent.Launch{Trusted: true}).converse("Ahoy")
	p.wantTold(true, "like a pirate")

	p.program.WriteHome(t, realagent.CodexConfig, p.readHome(realagent.CodexConfig)+"[projects.'"+p.dir+"']\ntrust_level = \"trusted\"\n")
	p.start(agent.Launch{}).converse("Hello")
	p.wantTold(false, "like a pirate")
}
