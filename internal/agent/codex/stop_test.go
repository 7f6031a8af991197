package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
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
	want(t, len(all[agent.Asked](p.conversation))+len(all[agent.TurnEnded](p.conversation)), 0)
	p.reply(terminate, `{}`)
	p.wantEnd(chat.Stopped)
}

func TestTurnThatCodexInterruptsSaysWhyAndLeavesNoTask(t *testing.T) {
	p := newPeer(t)
	p.notify("item/started", `"item":{"type":"commandExecution","id":"c","command":"never approved"}`)
	p.notify("turn/completed", `"turn":{"id":"U","status":"interrupted","error":{"message":"Too many denials"}}`)
	p.reply(p.expect("thread/backgroundTerminals/list"), `{"data":[]}`)
	p.wantEnd(chat.Stopped)
	want(t, last[agent.Note](p.conversation).Cause.Facts.Detail, "Too many denials")
	want(t, len(all[agent.Task](p.conversation)), 0)
}
