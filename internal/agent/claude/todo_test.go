package claude

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	model "orca/internal/testrig/mockmodel"
)

func TestChecklistFollowsTheTaskTools(t *testing.T) {
	p := newProject(t)
	create := func(subject string) model.Reply {
		return model.Reply{model.Call("TaskCreate", `{"subject":"`+subject+`","description":"d"}`)}
	}
	update := func(id, status string) model.Step {
		return model.Call("TaskUpdate", `{"taskId":"`+id+`","status":"`+status+`"}`)
	}
	p.model.Script(create("Parse"), create("Test"), create("Drop"),
		model.Reply{update("1", "completed"), update("2", "in_progress"), update("3", "deleted")})
	c := p.start()
	c.say("go")
	c.wantEnd(chat.Completed)
	want(t, last[agent.Checklist](c).Steps, []chat.Step{{Text: "Parse", State: chat.Done}, {Text: "Test", State: chat.Running}})
	want(t, all[agent.ToolCall](c), nil)
}

func TestChecklistFollowsTodoWrite(t *testing.T) {
	f := newFake(t)
	f.print(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"t","name":"TodoWrite",
			"input":{"todos":[{"content":"Test","status":"in_progress"},{"content":"Ship","status":"pending"}]}}]}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t"}]}}`)
	want(t, last[agent.Checklist](f.settled()).Steps, []chat.Step{{Text: "Test", State: chat.Running}, {Text: "Ship", State: chat.Pending}})
}
