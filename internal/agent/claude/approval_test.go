package claude

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestAlwaysAllowGrantsItsScopeAndNothingElse(t *testing.T) {
	p := newProject(t)
	p.Model.Script(
		model.Reply{model.Bash("touch one.txt")},
		model.Reply{model.Bash("touch one.txt")},
		model.Reply{model.Bash("touch two.txt")},
		model.Reply{model.Write(p.Path("three.txt"), "x\n")},
	)
	c := p.start()
	c.say("go")
	asked := heard.Await[agent.Asked](c)
	want(t, heard.Effects(asked), []chat.Effect{chat.Allow, chat.AllowAlways, chat.Deny})
	want(t, asked.Card.Choices[1].Scope, "touch one.txt")
	c.pick(asked, chat.AllowAlways, "")

	for _, subject := range []string{"touch two.txt", p.Path("three.txt")} {
		asked = heard.Await[agent.Asked](c)
		want(t, asked.Tool.Subject, subject)
		c.pick(asked, chat.Deny, "Not that one.")
	}
	c.WantEnd(chat.Completed)
	want(t, heard.Last[agent.ToolCall](c).State, chat.Denied)
	want(t, p.Model.Last().Mentions("Not that one."), true)
	want(t, []bool{p.Exists("one.txt"), p.Exists("two.txt"), p.Exists("three.txt")}, []bool{true, false, false})
	want(t, Adapter{}.ProjectFiles(p.Dir), nil)

	p.Stop()
	p.Model.Script(model.Reply{model.Bash("touch one.txt")})
	c = p.start()
	c.say("again")
	want(t, heard.Await(c, func(e agent.ToolCall) bool { return e.State != chat.Running }).State, chat.Done)
}

func TestScopeNamesEveryRuleThatIsGranted(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"control_request","request_id":"q","request":{"subtype":"can_use_tool","tool_name":"Bash",
		"input":{"command":"go test; cat /etc/x","description":"Test"},"decision_reason":"Reads outside the project",
		"permission_suggestions":[
			{"type":"addRules","behavior":"allow","destination":"localSettings",
			 "rules":[{"toolName":"Bash","ruleContent":"go test *"},{"toolName":"Read","ruleContent":"//etc/**"}]},
			{"type":"addRules","behavior":"allow","destination":"userSettings","rules":[{"toolName":"Bash"}]},
			{"type":"addDirectories","directories":["/"],"destination":"session"},
			{"type":"setMode","mode":"acceptEdits","destination":"session"}]}}`)
	asked := heard.Await[agent.Asked](f.conversation)
	want(t, asked.Card.Reason, "Test\nReads outside the project")
	want(t, asked.Card.Choices[1].Scope, "go test *, Read(//etc/**)")
	want(t, asked.Card.Choices[1].Reach, chat.ThisProject)
	f.pick(asked, chat.AllowAlways, "")
	want(t, wire.Lenient[responseFrame](<-f.input).Response.Decision.Permissions, []permission{{
		Type: "addRules", Behavior: "allow", Destination: "localSettings",
		Rules: []rule{{"Bash", "go test *"}, {"Read", "//etc/**"}},
	}})
}

func TestSubagentsCommandSaysWhoseItIs(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"system","subtype":"task_started","task_id":"a","task_type":"local_agent","description":"Tidy up"}`,
		`{"type":"assistant","parent_tool_use_id":"p","agent_id":"a","message":{"content":[{"type":"tool_use","id":"t","name":"Bash"}]}}`,
		`{"type":"control_request","request_id":"q","request":{"subtype":"can_use_tool","tool_name":"Bash","tool_use_id":"t","agent_id":"a"}}`,
		`{"type":"user","parent_tool_use_id":"p","agent_id":"a","message":{"content":[{"type":"tool_result","tool_use_id":"t"}]}}`)
	c := f.settled()
	want(t, []string{heard.Last[agent.Asked](c).Tool.Subagent, heard.Last[agent.ToolCall](c).Tool.Subagent}, []string{"Tidy up", "Tidy up"})
}
