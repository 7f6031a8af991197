package codex

import (
	"context"
	"slices"

	"orca/chat"
	"orca/internal/agent"
)

// steer is a message that the model has yet to read. Codex's answer to the
// request proves nothing: an interrupt drops the message without a word.
type steer struct {
	prompt agent.Prompt
	state  steerState
	turn   string // that it was last offered to
}

type steerState int

const (
	held    steerState = iota // for a turn that will take it
	offered                   // and not answered
	taken
)

func (s *session) Steer(_ context.Context, prompt agent.Prompt) error {
	return s.do(func() {
		if refusal := oversized(prompt); refusal != nil {
			s.emit(agent.Dropped{ID: prompt.ID})
			s.emit(agent.Note{Cause: refusal})
			return
		}
		s.steers = append(s.steers, &steer{prompt: prompt})
		s.sendSteers()
	})
}

// sendSteers does what it can for those that are held. One that came too late,
// or to a review or a compaction, gets a turn of its own.
func (s *session) sendSteers() {
	if s.turn.stopping || !s.turn.open && s.turn.verdict != chat.Completed {
		s.dropSteers(func(st *steer) bool { return st.state == held })
	}
	for _, st := range s.steers {
		switch {
		case st.state != held || s.turn.awaited:
		case s.main.turn == "":
			s.withdrawPlan()
			s.begin()
			st.state = taken
			s.start("turn/start", s.message(st.prompt))
		case s.main.turn != st.turn:
			s.offerSteer(st)
		}
	}
}

func (s *session) offerSteer(st *steer) {
	m := s.message(st.prompt)
	st.state, st.turn, m.Turn = offered, s.main.turn, s.main.turn
	request(s, "turn/steer", m, func(_ struct{}, err error) {
		switch {
		case err != nil:
			st.state = held
			s.sendSteers()
		case st.turn == s.main.turn:
			st.state = taken
		default:
			s.dropSteers(func(other *steer) bool { return other == st })
		}
	})
}

// delivered hears that the model has been given the message with that id.
func (s *session) delivered(id string) {
	if i := slices.IndexFunc(s.steers, func(st *steer) bool { return st.prompt.ID == id }); i >= 0 {
		s.steers = slices.Delete(s.steers, i, i+1)
		s.endTexts() // a reply that it cuts short never completes
		s.emit(agent.Steered{ID: id})
	} else if id == s.turn.prompt && s.turn.open {
		s.emit(agent.Accepted{})
	}
}

func (s *session) dropSteers(lost func(*steer) bool) {
	s.steers = slices.DeleteFunc(s.steers, func(st *steer) bool {
		if lost(st) {
			s.emit(agent.Dropped{ID: st.prompt.ID})
		}
		return lost(st)
	})
}
