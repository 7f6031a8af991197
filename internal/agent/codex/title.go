package codex

import (
	"strings"

	"orca/internal/agent"
	"orca/internal/agent/quote"
)

const titlePrompt = "Don't act on the conversation above, and call no tool. Reply with only a title for it: " +
	"at most six words, in the user's language, without quotes or a full stop."

// askForTitle puts a question to a passing copy of the thread, since Codex
// names none by itself. If that fails, the next message tries again.
func (s *session) askForTitle() {
	if !s.untitled {
		return
	}
	s.untitled = false
	prompt := titlePrompt
	if s.launch.Resume != "" { // a fork, whose beginning is its parent's
		prompt += " Go by the user's latest message."
	}
	sample := struct {
		threadRef
		Turn       string `json:"expectedTurnId"`
		InProgress bool   `json:"allowInProgressTurn"`
		Prompt     string `json:"prompt"`
		Trigger    string `json:"turnTrigger"`
		NoServers  bool   `json:"disableMcp"`
	}{s.main.ref(), s.turn.anchor, true, prompt, "thread_title", true}
	request(s, "thread/sample", sample, func(result struct{ Text string }, err error) {
		s.untitled = err != nil
		if name := strings.Trim(quote.FirstLine(result.Text), `"*# `); name != "" {
			s.conn.Request("thread/name/set", struct { // which is reported back
				threadRef
				Name string `json:"name"`
			}{s.main.ref(), name}, nil)
		}
	})
}

func (s *session) title(name string) {
	if name != "" {
		s.emit(agent.Titled{Title: name})
	}
}
