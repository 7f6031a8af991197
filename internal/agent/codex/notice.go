package codex

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// notices are Codex's warnings. They wait for a turn, so that merely starting
// the agent writes nothing in a chat.
type notices struct{ waiting, told []string }

func says(text string) agent.Note {
	return agent.Note{Cause: chat.Refuse(chat.AgentSays, chat.Facts{Detail: quote.Detail(text)})}
}

func (s *session) notice(text string) {
	if text = quote.Detail(text); text != "" {
		s.notices.waiting = append(s.notices.waiting, text)
	}
	if s.turn.open {
		s.tellNotices()
	}
}

// noticeOnce is for what Codex repeats with each turn or subagent.
func (s *session) noticeOnce(text string) {
	if text = quote.Detail(text); !slices.Contains(s.notices.told, text) {
		s.notices.told = append(s.notices.told, text)
		s.notice(text)
	}
}

func (s *session) tellNotices() {
	for _, text := range s.notices.waiting {
		s.emit(says(text))
	}
	s.notices.waiting = nil
}

type hookRun struct{ Entries []struct{ Kind, Text string } }

// complaint is what a hook told the user, without what it told the model.
func (run hookRun) complaint() string {
	var lines []string
	for _, entry := range run.Entries {
		if entry.Kind != "context" {
			lines = append(lines, entry.Text)
		}
	}
	return strings.Join(lines, "\n")
}
