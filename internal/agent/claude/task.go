package claude

import (
	"strings"

	"orca/chat"
	"orca/internal/agent"
)

// task is a subagent or a command that the agent keeps track of.
type task struct {
	key, title string
	kind       chat.Kind
	// shown is false for a slow command in the foreground, which has a tool's row.
	shown bool
}

func (s *session) track(subtype string, frame taskFrame) {
	if subtype == "task_started" {
		// A subagent that is given more work starts again under the same id.
		t := &task{key: "task/" + frame.ID + "/" + frame.Run, title: frame.Description, kind: chat.KindTask, shown: frame.Background}
		if strings.HasSuffix(frame.Type, "_agent") {
			t.kind, t.shown = chat.KindSubagent, true
		}
		s.tasks[frame.ID] = t
	}
	t, known := s.tasks[frame.ID]
	if !known { // it belonged to the process that this one resumed
		return
	}
	event := agent.Task{Key: t.key, Kind: t.kind, State: chat.Running, Title: t.title}
	switch subtype {
	case "task_progress":
		event.Text = frame.Description
	case "task_updated":
		t.shown = t.shown || frame.Patch.Background
		event.State = taskState(frame.Patch.Status, chat.Running)
	case "task_notification":
		delete(s.tasks, frame.ID)
		event.State = taskState(frame.Status, chat.Cancelled)
		if frame.Summary != t.title {
			event.Text = frame.Summary
		}
	}
	if t.shown {
		s.emit(event)
	}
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
