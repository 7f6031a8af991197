package codex

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func (c *conversation) awaitGoal(state chat.GoalState) chat.Goal {
	c.t.Helper()
	return *ever(c, func(e agent.GoalChanged) bool { return e.Goal != nil && e.Goal.State == state }).Goal
}

func TestGoalRunsUntilReachedAndRestsWhenStopped(t *testing.T) {
	p := newProject(t)
	p.Model.Script(reply{say("Step one.")}, reply{use("update_goal", `{"status":"complete"}`)}, reply{say("Reached.")})
	c := p.start(agent.Launch{})
	c.converse("/goal Make tests pass")
	session, anchor := heard.Last[agent.Identified](c).Session, heard.Last[agent.Anchored](c).Anchor
	heard.Await[agent.TurnStarted](c)
	c.WantEnd(chat.Completed)
	if goal := c.awaitGoal(chat.GoalReached); goal.Objective != "Make tests pass" || goal.Tokens == 0 {
		t.Errorf("the goal is %+v", goal)
	}

	p.Model.Always(reply{say("Working"), hang})
	c.say("/goal Stopped at once")
	c.stop()
	want(t, c.awaitGoal(chat.GoalPaused).Objective, "Stopped at once")

	c.Seen = nil
	must(t, c.SetGoal(t.Context(), &chat.Goal{Objective: "Cut short", State: chat.GoalActive}))
	heard.Await[agent.Text](c)
	p.Stop()
	p.Model.Always(nil)
	requests := len(p.Model.Requests())
	fork := p.start(agent.Launch{Resume: session, Until: anchor})
	fork.converse("/goal resume")
	if note := heard.Last[agent.Note](fork); !strings.Contains(note.Cause.Facts.Detail, "no goal") {
		t.Errorf("the fork says %v", note.Cause)
	}
	c = p.start(agent.Launch{Resume: session})
	want(t, c.awaitGoal(chat.GoalPaused).Objective, "Cut short")
	c.converse("/goal clear")
	ever(c, func(e agent.GoalChanged) bool { return e.Goal == nil })
	want(t, len(p.Model.Requests()), requests)
}

func TestGoalThatALimitBlockedGoesOnBehindAMessage(t *testing.T) {
	p := newProject(t)
	p.Model.Always(reply{mockmodel.Header("x-codex-primary-used-percent", "100"), mockmodel.Header("x-codex-primary-window-minutes", "300"),
		mockmodel.Header("x-codex-primary-reset-at", "4000000000"), mockmodel.RateLimited})
	c := p.start(agent.Launch{})
	c.say("/goal Win")
	c.WantEnd(chat.Failed)
	want(t, c.awaitGoal(chat.GoalBlocked).Limited, true)
	session := heard.Last[agent.Identified](c).Session
	p.Stop()

	p.Model.Always(nil)
	p.Model.Script(reply{say("Going on.")}, reply{use("update_goal", `{"status":"complete"}`)}, reply{say("Reached.")})
	c = p.start(agent.Launch{Resume: session})
	want(t, c.awaitGoal(chat.GoalBlocked).Limited, true)
	c.say("Continue")
	must(t, c.SetGoal(t.Context(), &chat.Goal{Objective: "Win", State: chat.GoalActive}))
	want(t, c.awaitGoal(chat.GoalReached).Limited, false)
}
