package claude

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestInterruptEndsTheTurnWhereverItIs(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Say("One, two"), model.Pause(make(chan struct{}))}, model.Reply{model.Bash("touch x")})
	c := p.start()

	c.say("count")
	heard.Await[agent.Text](c)
	must(t, c.Interrupt(t.Context()))
	c.WantEnd(chat.Stopped)
	want(t, c.Prose(), []string{"reply: One, two"})

	c.say("touch")
	asked := heard.Await[agent.Asked](c)
	must(t, c.Interrupt(t.Context()))
	c.WantEnd(chat.Stopped)
	want(t, heard.Last[agent.Unasked](c).Key, asked.Key)
	want(t, heard.Last[agent.ToolCall](c).State, chat.Cancelled)
	c.pick(asked, chat.Allow, "")

	p.Model.Always(model.Reply{model.Pause(make(chan struct{}))})
	c.say("at once")
	must(t, c.Interrupt(t.Context()))
	c.WantEnd(chat.Stopped)
	want(t, p.Exists("x"), false)
}

func lifecycle(id, state string) string {
	return `{"type":"command_lifecycle","command_uuid":"` + id + `","state":"` + state + `"}`
}

const requesting = `{"type":"system","subtype":"status","status":"requesting"}`

func TestPromptEndsOnceAndOnlyWithItsOwnResult(t *testing.T) {
	const own = `{"type":"result","num_turns":1,"origin":{"kind":"task-notification"}}`
	const empty = `{"type":"result","num_turns":0}`
	f := newFake(t)
	id := f.say("hello")
	f.print(empty, requesting, own, lifecycle(id, "queued"), requesting, own)
	want(t, len(heard.All[agent.Accepted](f.settled())), 0)
	want(t, heard.All[agent.TurnEnded](f.conversation), nil)

	f.print(lifecycle(id, "started"), requesting, `{"type":"result","user_message_uuids":["`+id+`"]}`, lifecycle(id, "completed"), empty)
	want(t, heard.All[agent.TurnEnded](f.settled()), []agent.TurnEnded{{Verdict: chat.Completed}})
}

func TestPromptCancelledInTheQueueStillEnds(t *testing.T) {
	f := newFake(t)
	id := f.say("hello")
	f.print(lifecycle(id, "queued"), lifecycle(id, "cancelled"))
	f.WantEnd(chat.Stopped)
	want(t, heard.All[agent.Accepted](f.conversation), nil)
}

func TestVersionThatNamesNoPromptsStillEndsTurns(t *testing.T) {
	f := newFake(t)
	f.say("hello")
	f.print(`{"type":"result","subtype":"success","num_turns":1}`)
	f.WantEnd(chat.Completed)
}
