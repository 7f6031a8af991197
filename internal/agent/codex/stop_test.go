package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

func TestStopOpensNoLateCardAndEndsCommandsFirst(t *testing.T) {
	p := newPeer(t)
	must(t, p.Interrupt(t.Context()))
	must(t, p.Interrupt(t.Context()))
	p.expect("turn/interrupt")
	p.send(`{"id":0,"method":"item/commandExecution/requestApproval","params":{"threadId":"T"}}`)
	p.complete("completed") // before the interrupt got there
	p.reply(p.expect("thread/backgroundTerminals/list"), `{"data":[{"itemId":"c","processId":"7"}]}`)
	terminate := p.expect("thread/backgroundTerminals/terminate")
	p.settle()
	want(t, len(heard.All[agent.Asked](p.conversation))+len(heard.All[agent.TurnEnded](p.conversation)), 0)
	p.reply(terminate, `{}`)
	p.WantEnd(chat.Stopped)
}

func TestTurnThatCodexInterruptsSaysWhyAndLeavesNoTask(t *testing.T) {
	p := newPeer(t)
	p.notify("item/started", `"item":{"type":"commandExecution","id":"c","command":"never approved"}`)
	p.notify("turn/completed", `"turn":{"id":"U","status":"interrupted","error":{"message":"Too many denials"}}`)
	p.reply(p.expect("thread/backgroundTerminals/list"), `{"data":[]}`)
	p.WantEnd(chat.Stopped)
	want(t, heard.Last[agent.Note](p.conversation).Cause.Facts.Detail, "Too many denials")
	want(t, len(heard.All[agent.Task](p.conversation)), 0)
}
