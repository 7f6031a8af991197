package codex

import (
	"context"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

type goalState struct {
	Objective, Status           string
	TokensUsed, TimeUsedSeconds int
}

type goalChange struct {
	threadRef
	Origin    string `json:"origin"`
	Objective string `json:"objective,omitempty"` // empty keeps the last
	Status    string `json:"status"`
}

func (s *session) SetGoal(_ context.Context, goal *chat.Goal) error {
	return s.do(func() { s.setGoal(goal, nil) })
}

// pauseGoal goes with an interrupt, which by itself leaves the goal active.
func (s *session) pauseGoal() {
	if s.goal != nil && s.goal.State == chat.GoalActive {
		s.setGoal(&chat.Goal{State: chat.GoalPaused}, nil)
	}
}

// setGoal calls then, unless it is nil, with whether the change left a goal
// active. Codex reports a change that it took by itself.
func (s *session) setGoal(goal *chat.Goal, then func(active bool)) {
	respond := func(result struct{ Goal goalState }, err error) {
		if err != nil {
			s.emit(says(err.Error()))
		}
		if err != nil || goal == nil && s.goal == nil {
			s.reportGoal()
		}
		if then != nil {
			then(result.Goal.Status == "active")
		}
	}
	if goal == nil {
		request(s, "thread/goal/clear", s.main.ref(), respond)
	} else {
		request(s, "thread/goal/set", goalChange{s.main.ref(), "user", goal.Objective, string(goal.State)}, respond)
	}
}

// invokeGoal carries out "/goal". The first turn of an active goal is the
// command's own. While Codex plans, it starts none.
func (s *session) invokeGoal(arguments string) {
	var goal *chat.Goal
	switch arguments {
	case "": // only shows it
		s.reportGoal()
		if s.main.turn == "" {
			s.finish(chat.Completed, nil)
		}
		return
	case "clear":
	case "pause":
		goal = &chat.Goal{State: chat.GoalPaused}
	case "resume":
		goal = &chat.Goal{State: chat.GoalActive}
	default:
		goal = &chat.Goal{Objective: arguments, State: chat.GoalActive}
	}
	prompt := s.turn.prompt
	s.turn.awaited = s.main.turn == ""
	s.setGoal(goal, func(active bool) {
		if s.turn.prompt != prompt {
			return
		}
		s.emit(agent.Accepted{})
		if s.turn.awaited && (!active || s.options.Mode == planMode) {
			s.finish(chat.Completed, nil)
		}
	})
}

// pauseStoredGoal comes before a resume, which would set an active goal going again.
func (s *session) pauseStoredGoal(ctx context.Context) error {
	stored := threadRef{s.launch.Resume}
	var found struct{ Goal goalState }
	if err := s.conn.Call(ctx, "thread/goal/get", stored, &found); err != nil || found.Goal.Status != "active" {
		return unlessRejected(err) // the resume says it better
	}
	return s.conn.Call(ctx, "thread/goal/set", goalChange{threadRef: stored, Origin: "automatic", Status: "paused"}, nil)
}

func (s *session) goalChanged(state *goalState) {
	if s.goal = nil; state != nil {
		s.identify()
		s.goal = &chat.Goal{Objective: state.Objective, State: chat.GoalBlocked, Tokens: state.TokensUsed, Took: time.Duration(state.TimeUsedSeconds) * time.Second}
		switch state.Status {
		case "active":
			s.goal.State = chat.GoalActive
		case "paused":
			s.goal.State = chat.GoalPaused
		case "usageLimited":
			s.goal.Limited = true
		case "complete":
			s.goal.State = chat.GoalReached
		}
	}
	s.reportGoal()
}

func (s *session) reportGoal() {
	if s.goal == nil {
		s.emit(agent.GoalChanged{})
	} else {
		s.emit(agent.GoalChanged{Goal: new(*s.goal)})
	}
}
