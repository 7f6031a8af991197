package claude

import (
	"orca/internal/agent"
	"orca/internal/agent/wire"
)

// askForTitle has the conversation named after its first message, once the model is
// known to answer. The agent makes no title unasked.
func (s *session) askForTitle() {
	if !s.untitled {
		return
	}
	s.mu.Lock()
	topic := s.prompt.topic
	s.mu.Unlock()
	if topic == "" {
		return
	}
	s.untitled = false
	s.ask(controlBody{Subtype: "generate_session_title", Description: topic, Persist: true}, func(a answer) {
		s.entitle(wire.Lenient[noticeFrame](a.Body).Title)
	})
}

// renamed passes over the old name that a resumed session announces, which a fork doesn't share.
func (s *session) renamed(title string) {
	s.mu.Lock()
	asked := s.prompt.state == "started"
	s.mu.Unlock()
	if asked {
		s.untitled = false
		s.entitle(title)
	}
}

func (s *session) entitle(title string) {
	if title != "" {
		s.emit(agent.Titled{Title: title})
	}
}
