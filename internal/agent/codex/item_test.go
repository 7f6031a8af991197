package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/mockmodel"
)

func TestTurnHasReasoningToDosAndReply(t *testing.T) {
	p := newProject(t)
	p.model.Script(
		reply{mockmodel.Think("First "), mockmodel.Think("a list."), mockmodel.Call("update_plan",
			`{"plan":[{"step":"Read","status":"completed"},{"step":"Fix","status":"in_progress"},{"step":"Test","status":"pending"}]}`)},
		reply{say("On "), say("it.")},
	)
	c := p.start()
	c.say("Fix it")
	c.wantEnd(chat.Completed)
	want(t, c.prose(), []string{"reasoning: First a list.", "reply: On it."})
	want(t, last[agent.Checklist](c).Steps, []chat.Step{{Text: "Read", State: chat.Done}, {Text: "Fix", State: chat.Running}, {Text: "Test", State: chat.Pending}})
}
