package claude

import (
	"cmp"
	"slices"

	"orca/chat"
	"orca/internal/agent"
)

// todo is a line of the to-do list, from either family of tools that keep one.
type todo struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
	Content string `json:"content"`
	Status  string `json:"status"`
}

// updateTodos follows a call that succeeded.
func (s *session) updateTodos(c *call, result outcome) {
	if c.delegated { // its results aren't structured
		return
	}
	switch c.tool.Name {
	case "TodoWrite":
		s.todos = c.input.Todos
	case "TaskList":
		s.todos = result.Tasks
	case "TaskCreate":
		s.todos = append(s.todos, todo{ID: result.Task.ID, Subject: c.input.Subject})
	case "TaskUpdate":
		i := slices.IndexFunc(s.todos, func(t todo) bool { return t.ID == c.input.TaskID })
		if i < 0 { // made before a resume: the next TaskList names it
			return
		}
		s.todos[i].Subject = cmp.Or(c.input.Subject, s.todos[i].Subject)
		s.todos[i].Status = cmp.Or(c.input.Status, s.todos[i].Status)
		if c.input.Status == "deleted" {
			s.todos = slices.Delete(s.todos, i, i+1)
		}
	default:
		return
	}
	steps := make([]chat.Step, len(s.todos))
	for i, t := range s.todos {
		steps[i] = chat.Step{Text: cmp.Or(t.Subject, t.Content), State: chat.Pending}
		switch t.Status {
		case "in_progress":
			steps[i].State = chat.Running
		case "completed":
			steps[i].State = chat.Done
		}
	}
	s.emit(agent.Checklist{Steps: steps})
}
