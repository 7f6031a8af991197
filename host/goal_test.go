package host

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestGoalStartsItsAgentKeepsItAndPausesWithIt(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.able, r.puppets.settings.IdleAgents = true, 0
		c := r.newChat()
		r.must(r.SetGoal(r.Context(), c.id, &chat.Goal{Objective: "green tests"}))
		c.wantHeard("goal active green tests")
		r.pass(2 * idleLimit)
		r.wantProcesses(1, 1)

		c.agent().do(agent.TurnStarted{})
		r.crash(func() {})
		if goal := c.summary().Goal; goal == nil || goal.State != chat.GoalPaused {
			r.Errorf("the goal is %+v", goal)
		}
	})
}

func TestWhatAnAgentCannotDoIsRefused(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running})
		r.wantRefusal(r.StopTask(r.Context(), c.id, c.last(chat.KindTask).Position), chat.AgentUnable)
		r.wantRefusal(r.SetGoal(r.Context(), c.id, &chat.Goal{Objective: "green tests"}), chat.AgentUnable)
		if goal := c.summary().Goal; goal != nil {
			r.Errorf("the goal is %+v", goal)
		}
	})
}

func TestEachChangeToAGoalLeavesALine(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.able = true
		c := r.newChat()
		for _, goal := range []*chat.Goal{nil, {Objective: "a"}, {Objective: "a"}, {Objective: "a", State: chat.GoalPaused}, {Objective: "a"}, {Objective: "b"}, nil} {
			r.must(r.SetGoal(r.Context(), c.id, goal))
		}
		c.wantHistory("note completed (goalWasSet)", "note completed (goalWasPaused)", "note completed (goalWasResumed)",
			"note completed (goalWasSet)", "note completed (goalWasCleared)")
		if got := c.last(chat.KindNote).Cause.Facts.Detail; got != "b" {
			r.Errorf("it names %q", got)
		}
	})
}
