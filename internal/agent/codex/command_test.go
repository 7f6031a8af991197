package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestCommands(t *testing.T) {
	p := newProject(t)
	write(t, p.Dir, ".agents/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships it\n---\nFirst christen the hull.\n")
	c := p.start(agent.Launch{})
	want(t, heard.Await[agent.Offered](c).Commands, []chat.Command{{Name: "compact"}, {Name: "goal"}, {Name: "init"}, {Name: "review"}, {Name: "ship", Description: "Ships it"}})

	p.Model.Script(reply{say("A long answer.")})
	c.converse("/ship today")
	p.wantTold(true, "$ship today", "christen the hull")

	c.Seen = nil
	must(t, c.Prompt(t.Context(), agent.Prompt{ID: "compact", Text: "/compact keep the hull", Images: []agent.Image{{MediaType: "image/png"}}}))
	c.WantEnd(chat.Completed)
	want(t, c.notes()[:4], []chat.Reason{chat.CommandDropsText, chat.CommandDropsImages, chat.Compacting, chat.Compacted})
	c.converse("/init in French")
	p.wantTold(true, mockmodel.Summary, "AGENTS.md", "in French")
	p.wantTold(false, "A long answer.")

	p.Model.ScriptSubagent(reply{bash("echo diff")}, reply{say(`{"findings":[],"overall_correctness":"patch is correct","overall_explanation":"All is well.","overall_confidence_score":1}`)})
	c.converse("/review the hull")
	p.wantTold(true, "the hull")
	want(t, c.Prose(), []string{"reply: All is well."})
	want(t, heard.Last[agent.ToolCall](c).Output, "diff\n")
	session, anchor := c.main.id, heard.Last[agent.Anchored](c).Anchor

	p.Model.ScriptSubagent(reply{bash("echo diff")}, reply{hang})
	c.say("/review")
	heard.Await[agent.ToolCall](c)
	c.stop()

	p.start(agent.Launch{Resume: session, Until: anchor}).converse("Fix it")
	p.wantTold(true, "All is well.")
}
