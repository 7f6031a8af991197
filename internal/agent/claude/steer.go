package claude

import (
	"context"

	"orca/internal/agent"
)

// Steer implements [agent.Steerer]. The agent reads the message after its next
// tool result, or starts a turn with it if no more come.
func (s *session) Steer(ctx context.Context, message agent.Prompt) error {
	s.mu.Lock()
	s.steers[message.ID] = true
	s.mu.Unlock()
	return s.send(ctx, userMessage(message, !mentionsFile(message)))
}

// followSteer answers a steer once it has left the agent's queue.
func (s *session) followSteer(frame lifecycleFrame) {
	switch {
	case frame.State == "queued" || !s.takeSteer(frame.Prompt):
	case frame.State == "started":
		s.startTurn()
		s.emit(agent.Steered{ID: frame.Prompt})
	default:
		s.emit(agent.Dropped{ID: frame.Prompt})
	}
}

func (s *session) takeSteer(id string) (unanswered bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	unanswered = s.steers[id]
	delete(s.steers, id)
	return unanswered
}

// dropSteers is for when the agent has exited, and its queue is gone with it.
func (s *session) dropSteers() {
	s.mu.Lock()
	unread := s.steers
	s.steers = map[string]bool{}
	s.mu.Unlock()
	for id := range unread {
		s.emit(agent.Dropped{ID: id})
	}
}
