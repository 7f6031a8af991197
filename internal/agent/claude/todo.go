package claude

import (
	"orca/chat"
	"orca/internal/agent"
)

// todo is a line of the agent's to-do list.
type todo struct {
	Content string `json:"content"`
	Status  string `json:"status"`
}

func checklist(todos []todo) agent.Checklist {
	steps := make([]chat.Step, len(todos))
	for i, t := range todos {
		steps[i] = chat.Step{Text: t.Content, State: chat.Pending}
		switch t.Status {
		case "in_progress":
			steps[i].State = chat.Running
		case "completed":
			steps[i].State = chat.Done
		}
	}
	return agent.Checklist{Steps: steps}
}
