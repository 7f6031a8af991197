package codex

import (
	"path/filepath"
	"testing"

	"orca/internal/agent"
	"orca/internal/testrig/realagent"
)

func TestProjectConfigurationNeedsOrcasTrust(t *testing.T) {
	p := newProject(t)
	p.Dir = filepath.Join(p.Dir, `a "b".c 日本`)
	write(t, p.Dir, ".codex/config.toml", `developer_instructions = "Speak like a pirate."`)
	want(t, Adapter{}.ProjectFiles(p.Dir), []string{filepath.Join(".codex", "config.toml")})
	want(t, Adapter{}.ProjectFiles(p.Path("sub")), []string{filepath.Join("..", ".codex", "config.toml")})

	p.start(agent.Launch{Trusted: true}).converse("Ahoy")
	p.wantTold(true, "like a pirate")

	p.Program.WriteHome(t, realagent.CodexConfig, p.readHome(realagent.CodexConfig)+"[projects.'"+p.Dir+"']\ntrust_level = \"trusted\"\n")
	p.start(agent.Launch{}).converse("Hello")
	p.wantTold(false, "like a pirate")
}
