package transcript

import (
	"strings"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
)

// IsTask reports whether an item is a subagent or a background task.
func IsTask(item chat.Item) bool { return item.Kind == chat.KindSubagent || item.Kind == chat.KindTask }

// task is a subagent or a background task. Until it is opened it shows its
// latest news, for as long as it runs or if it failed.
func (t *Transcript) task(item *chat.Item) document.Block {
	words := t.kit.Words
	line := t.line(look.IconAgent, words.Text("transcript.subagent"), item.Title)
	if item.Kind == chat.KindTask {
		line = t.line(look.IconTerminal, words.Text("transcript.task"), item.Title)
	}
	if line.Trailing = t.outcome(item); item.State == chat.Done {
		line.Trailing = t.small(words.Text("transcript.done"), t.kit.Colors.Muted)
	}
	if position := item.Position; t.stoppable(item) {
		line.Button = &document.Button{Label: words.Text("transcript.stopTask"), OnTap: func() { call(t.OnStopTask, position) }}
	}
	if news := latest(item); !t.open(item) && news != "" && (item.State == chat.Errored || t.running(item)) {
		line.After, line.OnTap = chevron(false), t.flip(item)
		return document.Stack(line, hanging(&document.Line{Words: t.small(document.Printed(news), t.kit.Colors.Muted)}, 0))
	}
	return t.opening(item, line, item.Text != "" || len(item.Steps) > 0, func() document.Block { return t.taskInFull(item) })
}

func (t *Transcript) stoppable(item *chat.Item) bool {
	return t.can.StopTask && IsTask(*item) && t.running(item)
}

// latest is the last step of a running task, or else the end of its text.
func latest(item *chat.Item) string {
	if n := len(item.Steps); n > 0 && item.State == chat.Running {
		return Brief(item.Steps[n-1].Text)
	}
	return strings.TrimSpace(lastLines(item.Text, 1))
}

func (t *Transcript) taskInFull(item *chat.Item) document.Block {
	var steps, parts []document.Block
	for _, step := range item.Steps {
		line := t.line(look.IconCheck, Brief(step.Text), "")
		switch {
		case step.State == chat.Done:
		case step.State == chat.Running && t.running(item):
			line.Icon, line.IconColor = look.IconWorking, t.kit.Colors.Accent
		case step.State == chat.Errored || step.State == chat.Denied:
			line.Icon = look.IconClose
		default:
			line.Icon = look.IconIdle
		}
		steps = append(steps, line)
	}
	if steps != nil {
		parts = append(parts, document.Stack(steps...))
	}
	if item.Text != "" && item.Kind == chat.KindTask {
		parts = append(parts, document.Terminal(trimEnd(item.Text)))
	} else if item.Text != "" {
		parts = append(parts, t.markdown(item, t.tinted(t.kit.Colors.Text)))
	}
	return document.Panel(parts...)
}
