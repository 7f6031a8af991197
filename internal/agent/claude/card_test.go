package claude

import (
	"regexp"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestQuestionsAreAnsweredOrDeclined(t *testing.T) {
	p := newProject(t)
	ask := model.Reply{model.Call("AskUserQuestion", `{"questions":[
		{"question":"Which database?","header":"Database","multiSelect":false,
		 "options":[{"label":"SQLite","description":"One file"},{"label":"Postgres","description":"A server"}]},
		{"question":"Which extras?","header":"Extras","multiSelect":true,
		 "options":[{"label":"Tests","description":"t"},{"label":"Docs","description":"d"}]}]}`)}
	p.Model.Script(ask, ask)
	c := p.start()
	c.say("go")
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Kind, chat.KindQuestion)
	want(t, asked.Card.Questions[1], chat.Question{
		Header: "Extras", Text: "Which extras?", Multiple: true,
		Options: []chat.Option{{Label: "Tests", Description: "t"}, {Label: "Docs", Description: "d"}},
	})
	must(t, c.Answer(t.Context(), asked.Key, chat.Answer{Replies: [][]string{{"Something else"}, {"Tests", "Docs"}}}))
	c.pick(heard.Await[agent.Asked](c), chat.Deny, "")
	c.WantEnd(chat.Completed)

	for _, told := range []string{`"Which database?"="Something else"`, `"Which extras?"="Tests, Docs"`, "The user declined."} {
		if !p.Model.Last().Mentions(told) {
			t.Errorf("%s is not in %q", told, p.Model.Last().Results)
		}
	}
	want(t, heard.All[agent.ToolCall](c), nil)
}

func TestPlanIsRevisedThenApprovedAndEditsStillAsk(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Call("EnterPlanMode", `{}`)})
	c := p.startWith(agent.Launch{Options: chat.Options{Mode: "acceptEdits"}})
	c.talk("plan it")
	want(t, heard.Last[agent.Configured](c), agent.Configured{Options: chat.Options{Mode: "plan"}, ByItself: true})
	want(t, heard.All[agent.ToolCall](c), nil)
	told := p.Model.Last()
	file := regexp.MustCompile(`/\S+/plans/\S+\.md`).FindString(strings.Join(append(told.Texts, told.Results...), " "))

	propose := model.Reply{model.Call("ExitPlanMode", `{}`)}
	p.Model.Script(model.Reply{model.Write(file, "# Plan\n")}, propose, propose, model.Reply{model.Write(p.Path("a.txt"), "x\n")})
	c.say("go on")
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Kind, chat.KindPlan)
	want(t, asked.Plan, "# Plan\n")
	want(t, heard.All[agent.ToolCall](c), nil)
	c.pick(asked, chat.Deny, "Add tests.")
	c.pick(heard.Await[agent.Asked](c), chat.Allow, "")
	want(t, c.adopted(), chat.Options{Mode: "default"})

	asked = heard.Await[agent.Asked](c)
	want(t, asked.Kind, chat.KindApproval)
	want(t, p.Model.Last().Mentions("Add tests."), true)

	p.Model.Script(model.Reply{model.Write(p.Path("b.txt"), "x\n")}, model.Reply{model.Bash("git init -q")})
	c.pick(asked, chat.AllowEdits, "")
	want(t, c.adopted(), chat.Options{Mode: "acceptEdits"})
	want(t, heard.Await[agent.Asked](c).Tool.Subject, "git init -q")
	want(t, p.Exists("b.txt"), true)
}

func TestAnswerThatWasNotOfferedDenies(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"control_request","request_id":"q","request":{"subtype":"can_use_tool","tool_name":"mcp__db__drop","input":{}}}`)
	must(t, f.Answer(t.Context(), heard.Await[agent.Asked](f.conversation).Key, chat.Answer{Choice: string(chat.AllowEdits)}))
	want(t, wire.Lenient[responseFrame](<-f.input).Response.Decision.Behavior, "deny")
}

func TestApprovedPlanKeepsAModeThatWasPickedSince(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"system","subtype":"status","permissionMode":"plan"}`,
		`{"type":"control_request","request_id":"q","request":{"subtype":"can_use_tool","tool_name":"ExitPlanMode","input":{"plan":"Go"}}}`,
		`{"type":"system","subtype":"status","permissionMode":"dontAsk"}`)
	f.pick(heard.Last[agent.Asked](f.settled()), chat.Allow, "")
	want(t, wire.Lenient[responseFrame](<-f.input).Response.Decision, allowInMode("dontAsk"))
}
