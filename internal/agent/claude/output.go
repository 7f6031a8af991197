package claude

import (
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/wire"
)

// The agent streams no command's output, so it is asked for, and less often
// while a command is quiet.
const (
	shortestPoll = 250 * time.Millisecond
	longestPoll  = 2 * time.Second
)

// readOutput hands over the end of what a command has printed, unless the agent won't say.
func (s *session) readOutput(t *task, handle func(output string)) {
	s.ask(controlBody{Subtype: "get_task_output", Task: t.id}, func(a answer) {
		tail := wire.Lenient[struct {
			Output    string `json:"output"`
			Truncated bool   `json:"truncated"`
		}](a.Body)
		if tail.Truncated {
			tail.Output = chat.Gap + "\n" + tail.Output
		}
		if !a.failed() {
			handle(tail.Output)
		}
	})
}

// watch shows a command's output for as long as it runs.
func (s *session) watch(t *task, pause time.Duration) {
	s.readOutput(t, func(output string) {
		if t.state != chat.Running {
			return
		}
		if pause = min(2*pause, longestPoll); output != t.output {
			pause = shortestPoll
			s.showOutput(t, output)
		}
		time.AfterFunc(pause, func() { s.watch(t, pause) })
	})
}

func (s *session) showOutput(t *task, output string) {
	more, grew := strings.CutPrefix(output, t.output)
	t.output = output
	switch c, running := s.calls[t.call]; {
	case t.shown:
		s.show(t, output)
	case !running || c.delegated:
	case grew:
		s.emit(agent.Text{Key: callPrefix + t.call, Kind: chat.KindTool, Delta: more})
	default:
		s.report(t.call, c, chat.Running, output)
	}
}

// showLastOutput completes the row of a background command that has ended.
func (s *session) showLastOutput(t *task, summary string) {
	s.readOutput(t, func(output string) {
		if output == "" {
			return
		}
		if t.state == chat.Errored { // the summary has the exit code
			output = strings.TrimSuffix(output, "\n") + "\n" + summary
		}
		s.show(t, output)
	})
}
