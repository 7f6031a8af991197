package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestSubagentsAreRowsThatCanBeStopped(t *testing.T) {
	p := newProject(t)
	spawn := func(name string) reply {
		return reply{use("collaboration.spawn_agent", `{"task_name":"`+name+`","message":"Go"}`)}
	}
	script := func(code string) reply { return reply{use("exec", code)} }
	proceed := make(chan struct{})
	p.Model.Script(spawn("scan"), reply{say("Delegated.")})
	p.Model.ScriptSubagent(
		append(reply{mockmodel.Pause(proceed)}, script(`await tools.exec_command({cmd:"touch found",login:false,sandbox_permissions:"require_escalated"})`)...),
		reply{say("Found it.")}, reply{hang}, reply{hang},
	)
	c := p.start(agent.Launch{Options: chat.Options{Model: "gpt-6.1-sol"}})
	c.converse("Delegate")
	close(proceed)
	asked := heard.Await[agent.Asked](c)
	want(t, asked.Card.Background, true)
	c.pick(asked, chat.Allow, "")
	done := c.awaitTask(chat.Done)
	want(t, done, agent.Task{Key: done.Key, Kind: chat.KindSubagent, State: chat.Done, Title: "scan", Text: "Found it.", Steps: []chat.Step{{Text: "touch found", State: chat.Done}}})
	want(t, c.Prose(), []string{"reply: Delegated."})
	want(t, len(heard.All[agent.TurnEnded](c)), 1)

	p.Model.Script(spawn("slow"), reply{say("Again.")}, spawn("doomed"), reply{hang})
	c.converse("Delegate again")
	slow := ever(c, func(task agent.Task) bool { return task.Title == "slow" })
	c.say("And again")
	doomed := heard.Await(c, func(task agent.Task) bool { return task.Title == "doomed" })
	c.stop()
	want(t, ever(c, func(task agent.Task) bool { return task.State == chat.Cancelled }).Key, doomed.Key)

	must(t, c.StopTask(t.Context(), slow.Key))
	want(t, c.awaitTask(chat.Cancelled).Key, slow.Key)
}

func TestSubagentsCallsSayWhoseTheyAreAndHowTheyEnded(t *testing.T) {
	p := newPeer(t)
	child := func(method, members string) { p.send(`{"method":%q,"params":{"threadId":"C",%s}}`, method, members) }
	p.notify("item/completed", `"item":{"type":"subAgentActivity","agentThreadId":"C","agentPath":"/root/scan"}`)
	child("turn/started", `"turn":{"id":"V"}`)
	for _, status := range []string{"completed", "failed", "declined"} {
		child("item/completed", `"item":{"type":"commandExecution","id":"`+status+`","command":"make","status":"`+status+`"}`)
	}
	child("item/started", `"item":{"type":"commandExecution","id":"cut","command":"make"}`)
	p.send(`{"id":0,"method":"item/commandExecution/requestApproval","params":{"threadId":"C","itemId":"cut"}}`)
	child("turn/completed", `"turn":{"id":"V","status":"interrupted"}`)
	p.reply(p.expect("thread/backgroundTerminals/list"), `{}`)
	p.settle()

	c := p.conversation
	want(t, []string{heard.Last[agent.Asked](c).Tool.Subagent, heard.Last[agent.ToolCall](c).Tool.Subagent}, []string{"scan", "scan"})
	want(t, heard.Last[agent.Task](c).Steps, []chat.Step{
		{Text: "make", State: chat.Done}, {Text: "make", State: chat.Errored}, {Text: "make", State: chat.Denied}, {Text: "make", State: chat.Cancelled},
	})
}
