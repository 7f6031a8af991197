package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestPlanIsQuestionedChangedAndApproved(t *testing.T) {
	p := newProject(t)
	plan := func(text string) reply {
		return reply{say("Here.\n<proposed_plan>\n"), say(text + "\n</proposed_plan>\n")}
	}
	p.Model.Script(
		reply{use("request_user_input", `{"questions":[{"id":"db","header":"Database","question":"Which?","options":[{"label":"SQLite","description":"One file"},{"label":"Postgres","description":"A server"}]}]}`)},
		plan("1. Rush"), plan("1. Take care"), reply{mockmodel.Write("done.txt", "yes\n")}, reply{say("Built.")}, plan("1. More"),
	)
	c := p.start(agent.Launch{Options: chat.Options{Mode: editMode}})
	c.configure(chat.Options{Mode: planMode})
	c.say("Plan it")
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Card.Questions, []chat.Question{{Header: "Database", Text: "Which?", Options: []chat.Option{{Label: "SQLite", Description: "One file"}, {Label: "Postgres", Description: "A server"}}}})
	must(t, c.Answer(t.Context(), asked.Key, chat.Answer{Replies: [][]string{{"DuckDB"}}}))

	asked = heard.Await[agent.Asked](c)
	want(t, []string{string(asked.Kind), asked.Plan}, []string{"plan", "1. Rush\n"})
	want(t, c.Prose(), []string{"reply: Here.\n"})
	p.wantTold(true, "DuckDB")
	c.pick(asked, chat.Deny, "Slower, please")

	asked = heard.Await[agent.Asked](c)
	want(t, asked.Plan, "1. Take care\n")
	p.wantTold(true, "Slower, please")
	c.pick(asked, chat.Allow, "")
	want(t, heard.Await[agent.Configured](c), agent.Configured{Options: chat.Options{Mode: askMode}, ByItself: true})
	c.pick(heard.Await[agent.Asked](c), chat.Allow, "") // the edit, though edits were allowed before the plan
	c.WantEnd(chat.Completed)
	want(t, p.Exists("done.txt"), true)
	want(t, len(heard.All[agent.TurnEnded](c)), 1)

	c.configure(chat.Options{Mode: planMode})
	c.say("Plan more")
	asked = heard.Await[agent.Asked](c)
	c.stop()
	want(t, heard.Last[agent.Unasked](c).Key, asked.Key)
}
