package claude

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestToDoListBecomesAChecklist(t *testing.T) {
	p := newProject(t)
	p.Model.Script(model.Reply{model.Call("TodoWrite", `{"todos":[
		{"content":"Parse","status":"completed","activeForm":"Parsing"},
		{"content":"Test","status":"in_progress","activeForm":"Testing"},
		{"content":"Ship","status":"pending","activeForm":"Shipping"}]}`)})
	c := p.start()
	c.say("go")
	c.WantEnd(chat.Completed)
	want(t, heard.Last[agent.Checklist](c).Steps, []chat.Step{
		{Text: "Parse", State: chat.Done}, {Text: "Test", State: chat.Running}, {Text: "Ship", State: chat.Pending},
	})
	want(t, heard.All[agent.ToolCall](c), nil)
}
