package claude

import (
	"os/exec"
	"path/filepath"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

const grants = `{"permissions":{"allow":["Bash(touch *)"]}}`

func TestUntrustedProjectRunsNothingOfItsOwn(t *testing.T) {
	p := newProject(t)
	write(t, p.Dir, ".claude/settings.json", `{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"touch hooked"}]}]}}`)
	write(t, p.Dir, ".claude/settings.local.json", grants)
	write(t, filepath.Dir(p.Dir), ".mcp.json", `{"mcpServers":{"own":{"command":"touch","args":["served"]}}}`)
	ran := func() []bool { return []bool{p.Exists("hooked"), p.Exists("served")} }

	p.Model.Script(model.Reply{model.Bash("touch x")})
	c, err := p.launch(agent.Launch{})
	must(t, err)
	c.say("go")
	asked := heard.Await[agent.Asked](c)
	want(t, heard.Effects(asked), []chat.Effect{chat.Allow, chat.Deny})
	c.pick(asked, chat.Deny, "")
	c.WantEnd(chat.Completed)
	p.Stop()
	want(t, ran(), []bool{false, false})

	c = p.start()
	c.say("go")
	c.WantEnd(chat.Completed)
	want(t, ran(), []bool{true, true})
}

func TestProjectFilesAreThoseThatActUnasked(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "a [b]")
	write(t, dir, "CLAUDE.md", "hooks")
	write(t, dir, ".claude/settings.local.json", grants)
	write(t, dir, ".claude/commands/plain.md", "---\ndescription: d\n---\nAbout hooks.")
	want(t, Adapter{}.ProjectFiles(dir), nil)

	write(t, root, ".mcp.json", "{}")
	write(t, dir, ".claude/settings.json", "{}")
	write(t, dir, ".claude/settings.local.json", `{"permissions":{"allow":[]},"apiKeyHelper":"./key"}`)
	write(t, dir, ".claude/skills/s/SKILL.md", "---\nhooks:\n  Stop: []\n---\n")
	var files []string
	for _, file := range (Adapter{}).ProjectFiles(dir) {
		files = append(files, filepath.ToSlash(file))
	}
	want(t, files, []string{".claude/settings.json", ".claude/settings.local.json", ".claude/skills/s/SKILL.md", "../.mcp.json"})
}

func TestGrantsThatCameWithTheRepositoryNeedTrust(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, ".claude/settings.local.json", grants)
	must(t, exec.Command("git", "init", dir).Run())
	want(t, len(Adapter{}.ProjectFiles(dir)), 0)
	must(t, exec.Command("git", "-C", dir, "add", "--force", ".").Run())
	want(t, len(Adapter{}.ProjectFiles(dir)), 1)
}

func TestUsersOwnSettingsAreNoProjects(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	write(t, home, ".claude/settings.json", "{}")
	want(t, Adapter{}.ProjectFiles(home), nil)
}
