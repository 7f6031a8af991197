package claude

import (
	"cmp"
	"context"
	"strings"

	"orca/chat"
	"orca/internal/agent"
)

// task is a subagent or a command that the agent keeps track of.
type task struct {
	id, key, title string
	call           string // that started it
	origin         string // the agent's name for its type
	kind           chat.Kind
	state          chat.State
	// shown is false for a slow command in the foreground, which has a tool's row.
	shown  bool
	steps  []step // of a subagent
	output string // of a command, as last read
}

const (
	taskPrefix   = "task/"
	commandTask  = "local_bash"
	subagentTask = "local_agent"
)

func newTask(frame taskFrame) *task {
	// A subagent that is given more work starts again under the same id.
	t := &task{
		id: frame.ID, key: taskPrefix + frame.ID + "/" + frame.Run, title: frame.Description, call: frame.Call,
		kind: chat.KindTask, state: chat.Running, shown: frame.Background, origin: frame.Type,
	}
	if strings.HasSuffix(frame.Type, "_agent") {
		t.kind, t.shown = chat.KindSubagent, true
	}
	return t
}

func (s *session) track(subtype string, frame taskFrame) {
	if subtype == "task_started" {
		s.tasks[frame.ID] = newTask(frame)
	}
	t, known := s.tasks[frame.ID]
	if !known { // it belonged to the process that this one resumed
		return
	}
	switch subtype {
	case "task_started":
		s.show(t, "")
		if t.origin == commandTask {
			s.watch(t, shortestPoll)
		}
	case "task_progress":
		if t.origin != subagentTask { // whose steps say the same
			s.show(t, frame.Description)
		}
	case "task_updated":
		t.shown = t.shown || frame.Patch.Background
		t.state = taskState(frame.Patch.Status, t.state)
		s.show(t, t.output)
	case "task_notification":
		s.endTask(t, frame)
	}
}

func (s *session) endTask(t *task, frame taskFrame) {
	delete(s.tasks, t.id)
	t.state = taskState(frame.Status, chat.Cancelled)
	if frame.Summary == t.title {
		frame.Summary = ""
	}
	s.show(t, cmp.Or(t.output, frame.Summary))
	if t.origin == commandTask && t.shown {
		s.showLastOutput(t, frame.Summary)
	}
}

func (s *session) show(t *task, text string) {
	if t.shown {
		s.emit(agent.Task{Key: t.key, Kind: t.kind, State: t.state, Title: t.title, Text: text, Steps: t.shownSteps()})
	}
}

// StopTask implements [agent.TaskStopper].
func (s *session) StopTask(ctx context.Context, key string) error {
	id, _, _ := strings.Cut(strings.TrimPrefix(key, taskPrefix), "/")
	return s.send(ctx, s.expect(controlBody{Subtype: "stop_task", Task: id}, ignore))
}

func taskState(status string, otherwise chat.State) chat.State {
	switch status {
	case "completed":
		return chat.Done
	case "failed":
		return chat.Errored
	case "stopped", "killed":
		return chat.Cancelled
	default:
		return otherwise
	}
}
