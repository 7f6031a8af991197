package claude

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// step is a call that a subagent made.
type step struct {
	chat.Step
	call string
}

// delegate takes a message of a subagent's, whose row shows it.
func (s *session) delegate(subagent string, m message) {
	t, known := s.tasks[subagent]
	for _, b := range m.Content {
		if b.Type == "tool_use" {
			s.startCall(b, true)
			s.calls[b.ID].tool.Subagent = s.titleOf(subagent)
		}
		switch {
		case !known:
		case b.Type == "tool_use":
			tool := s.calls[b.ID].tool
			t.steps = append(t.steps, step{chat.Step{Text: quote.Detail(tool.Name + " " + tool.Subject), State: chat.Running}, b.ID})
			t.steps = t.steps[max(0, len(t.steps)-agent.MaxSteps):]
			s.show(t, "")
		case b.Type == "text" && strings.TrimSpace(b.Text) != "":
			s.show(t, b.Text)
		}
	}
}

func (s *session) titleOf(subagent string) string {
	if t, known := s.tasks[subagent]; known {
		return quote.FirstLine(t.title)
	}
	return ""
}

func (s *session) endStep(subagent, call string, state chat.State) {
	t, known := s.tasks[subagent]
	if !known {
		return
	}
	if i := slices.IndexFunc(t.steps, func(st step) bool { return st.call == call }); i >= 0 {
		t.steps[i].State = state
		s.show(t, "")
	}
}

// shownSteps leaves none running in a subagent that has ended.
func (t *task) shownSteps() (steps []chat.Step) {
	for _, st := range t.steps {
		if st.State == chat.Running && t.state != chat.Running {
			st.State = chat.Cancelled
		}
		steps = append(steps, st.Step)
	}
	return steps
}
