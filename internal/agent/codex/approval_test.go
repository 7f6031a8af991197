package codex

import (
	"os"
	"path/filepath"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestAlwaysAllowGrantsWhatItSays(t *testing.T) {
	p := newProject(t)
	escalated := func(command string) reply {
		return reply{use("exec_command", `{"cmd":"`+command+`","login":false,"sandbox_permissions":"require_escalated","justification":"It writes.","prefix_rule":["mkdir","-p"]}`)}
	}
	p.Model.Script(escalated("mkdir -p one"), escalated("mkdir -p two"), escalated("mkdir three"), reply{say("Very well.")})
	c := p.start(agent.Launch{})
	c.say("Make folders")
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Card, chat.Card{Reason: "It writes.", Choices: []chat.Choice{
		{ID: "allow", Effect: chat.Allow},
		{ID: "allow_always", Effect: chat.AllowAlways, Scope: "mkdir -p *", Reach: chat.EveryProject},
		{ID: "deny", Effect: chat.Deny, TakesReason: true},
	}})
	c.pick(asked, chat.AllowAlways, "")

	asked = heard.Await[agent.Asked](c)
	want(t, asked.Tool.Subject, "mkdir three")
	c.pick(asked, chat.Deny, "Two will do")
	c.WantEnd(chat.Completed)
	want(t, []bool{p.Exists("one"), p.Exists("two"), p.Exists("three")}, []bool{true, true, false})
	want(t, heard.Last[agent.ToolCall](c).State, chat.Denied)
	want(t, p.readHome(".codex/rules/default.rules"), `prefix_rule(pattern=["mkdir", "-p"], decision="allow")`+"\n")
	p.wantTold(true, "Two will do")
	want(t, len(p.Model.Requests()), 4)
}

func TestAllowEditsHoldsAtOnceAndOnlyInTheFolder(t *testing.T) {
	p := newProject(t)
	p.Model.Script(reply{mockmodel.Write("a.txt", "a\n")}, reply{mockmodel.Write("b.txt", "b\n")}, reply{mockmodel.Write(".git/config", "c\n")}, reply{say("Done.")})
	c := p.start(agent.Launch{})
	c.say("Write")
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Tool.Changes, []chat.Change{{Path: p.Path("a.txt"), Patch: "@@ -0,0 +1,1 @@\n+a\n", Added: 1}})
	c.pick(asked, chat.AllowEdits, "")
	want(t, heard.Await[agent.Configured](c), agent.Configured{Options: chat.Options{Mode: editMode}, ByItself: true})

	asked = heard.Await[agent.Asked](c)
	want(t, asked.Tool.Subject, p.Path(".git/config"))
	want(t, heard.Effects(asked), []chat.Effect{chat.Allow, chat.Deny})
	c.pick(asked, chat.Deny, "")
	c.WantEnd(chat.Completed)
	want(t, []bool{p.Exists("a.txt"), p.Exists("b.txt"), p.Exists(".git/config")}, []bool{true, true, false})
}

func TestEditsOutsideTheFolderStillAsk(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Symlink(t.TempDir(), filepath.Join(dir, "link")))
	s := newSession(agent.Launch{Dir: dir}, nil)
	for path, within := range map[string]bool{
		dir + "/new/a.go": true, dir + "/link/a.go": false, dir + "/link/../a.go": false, dir + "2/a.go": false,
		dir + "/.codex/config.toml": false, dir: false, "a.go": false,
	} {
		if s.withinProject([]chat.Change{{Path: filepath.Join(dir, "b.go")}, {Path: filepath.FromSlash(path)}}) != within {
			t.Errorf("%s is within: %t", path, !within)
		}
	}
}

func TestScopeKeepsWordsApart(t *testing.T) {
	want(t, prefixScope([]string{"git", "a b", "*", "", "x\ny"}), `git "a b" "*" "" "x\ny" *`)
}
