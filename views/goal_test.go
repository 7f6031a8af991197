package views

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func TestAGoalIsSetWatchedPausedResumedAndCleared(t *testing.T) {
	r := talkingRig(t, chat.Abilities{Goals: true})
	stands := func(state chat.GoalState) {
		r.apply(with(talked("a"), func(s *chat.Summary) {
			s.Goal = &chat.Goal{Objective: "Pass", State: state, Tokens: 12345, Took: 3 * time.Minute}
		}))
	}
	r.run("Set a goal")
	r.typeText("Pass")
	r.key(fyne.KeyReturn)
	r.wantComposer("a", "")
	if stands(chat.GoalActive); !r.Says("Goal in progress · 12,345 tokens · 3m") {
		t.Errorf("the window says %q", r.Texts())
	}
	r.Click("Pause the goal")
	stands(chat.GoalPaused)
	r.Click("Resume the goal")
	r.run("Clear the goal")
	r.wantAsked("goal a &{Pass active false 0 0s}", "goal a &{Pass paused false 0 0s}", "goal a &{Pass active false 0 0s}", "goal a <nil>")
	if r.apply(talked("a")); r.Says("Goal") {
		t.Error("a cleared goal still shows")
	}
}
