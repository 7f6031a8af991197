package host

import (
	"slices"
	"testing"

	"orca/chat"
	"orca/internal/agent"
)

func TestTasksThatEndWithTheirProcessAreNamedAtTheEnd(t *testing.T) {
	stop := func(c talk) {
		c.send("unrelated")
		c.agent().do(agent.Task{Key: "own", Kind: chat.KindTask, State: chat.Running, Title: "of the stopped turn"})
		c.stop()
	}
	for name, test := range map[string]struct {
		act func(talk)
		why chat.Reason
	}{
		"stop": {func(c talk) { stop(c); c.agent().finish(chat.Stopped) }, chat.TasksEndedByStop},
		"stop that the agent passes on": {func(c talk) {
			c.agent().do(agent.Task{Key: "d", Kind: chat.KindTask, State: chat.Running, Title: "done in time"})
			stop(c)
			c.agent().do(agent.Task{Key: "c", State: chat.Cancelled}, agent.Task{Key: "d", State: chat.Done})
			c.agent().finish(chat.Stopped)
		}, chat.TasksEndedByStop},
		"ignored stop": {func(c talk) { stop(c); c.pass(interruptLimit) }, chat.TasksEndedByStop},
		"clear":        {func(c talk) { c.send("/clear") }, chat.TasksEndedByClear},
		"rewind":       {func(c talk) { c.must(c.Rewind(c.Context(), c.id, c.message("first"), "", typed("again"))) }, chat.TasksEndedByRewind},
		"options":      {func(c talk) { c.must(c.SetOptions(c.Context(), c.id, chat.Options{Model: "big"})) }, chat.TasksEndedByChange},
		"move":         {func(c talk) { c.must(c.Move(c.Context(), c.id, c.profile)) }, chat.TasksEndedByChange},
		"exit":         {func(c talk) { c.agent().exit() }, chat.TasksEnded},
		"restart":      {func(c talk) { c.restart() }, chat.TasksEnded},
		"crash":        {func(c talk) { c.crash(func() {}) }, chat.TasksEnded},
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				r.puppets.abilities.StopEndsProcess = true
				c := r.workingChat()
				c.agent().do(agent.Task{Key: "a", Kind: chat.KindTask, State: chat.Running, Title: "npm run dev"},
					agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Done, Title: "over"},
					agent.Task{Key: "c", Kind: chat.KindSubagent, State: chat.Running, Title: "Survey"})
				c.agent().finish(chat.Completed)
				test.act(c)
				items := slices.DeleteFunc(c.items(), chat.Item.Open) // as a rewind's new message is
				note := items[len(items)-1].Cause
				if note == nil || note.Reason != test.why || note.Facts.Detail != "npm run dev\nSurvey" {
					r.Errorf("the history ends with %v", note)
				}
			})
		})
	}
}

func TestOneTaskIsStopped(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.able = true
		c := r.workingChat()
		c.agent().do(agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running})
		task := c.last(chat.KindTask).Position
		r.must(r.StopTask(r.Context(), c.id, task))
		c.agent().do(agent.Task{Key: "b", State: chat.Cancelled})
		r.must(r.StopTask(r.Context(), c.id, task))
		r.wantRefusal(r.StopTask(r.Context(), c.id, c.last(chat.KindMessage).Position), chat.ItemNotFound)
		c.wantHeard("first", "stop b")
	})
}
