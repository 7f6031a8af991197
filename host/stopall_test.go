package host

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
)

func TestNothingStartsByItselfAfterStopAll(t *testing.T) {
	story(t, func(r *rig) {
		limited := limitedChat(r)
		r.puppets.mute = true
		failed := r.newChat()
		failed.mail("again")
		failed.agent().exit()
		r.puppets.mute = false
		bystander := r.workingChat()
		bystander.agent().finish(chat.Completed)
		c := r.lead()
		parent := c.agent()
		w := c.startWorker("")
		parent.finish(chat.Completed)

		r.must(r.StopAll(r.Context()))
		w.agent().finish(chat.Stopped)
		c.wantStatus(chat.Idle, chat.Completed)
		r.restart()
		r.pass(6 * time.Hour)
		r.wantProcesses(5, 0)
		limited.wantStatus(chat.Idle, chat.Failed)
		failed.wantMailbox(chat.HeldByStop, "again")
		c.wantMailbox(chat.HeldByStop, "")

		r.must(r.Resume(r.Context(), c.id))
		r.wantTimesHeard("the user has stopped it", 1)
		bystander.mail("news")
		r.wantTimesHeard("news", 1)
	})
}

func TestStopAllHoldsTheResultOfAWorkerThatEndsAtOnce(t *testing.T) {
	for _, full := range []bool{false, true} {
		story(t, func(r *rig) {
			c := r.lead()
			parent := c.agent()
			r.puppets.mute = true
			w := c.startWorker("")
			parent.finish(chat.Completed)
			r.failWrites(full)
			r.must(r.StopAll(r.Context()))
			r.failWrites(false)
			r.pass(time.Minute)
			w.wantMailbox(chat.HeldByStop, "count the whales")
			c.wantMailbox(chat.HeldByStop, "")
		})
	}
}

func TestStopAllEndsBackgroundWork(t *testing.T) {
	story(t, func(r *rig) {
		withTask := func() talk {
			c := r.workingChat()
			c.agent().do(agent.Task{Key: "a", Kind: chat.KindTask, State: chat.Running, Title: "npm run dev"})
			c.agent().finish(chat.Completed)
			return c
		}
		r.workingChat().agent().finish(chat.Completed)
		idle, working := withTask(), withTask()
		working.send("more")

		r.must(r.StopAll(r.Context()))
		working.agent().finish(chat.Stopped)
		r.wantProcesses(3, 1)
		idle.wantStatus(chat.Idle, chat.Completed)
		working.wantStatus(chat.Idle, chat.Stopped)
		for _, c := range []talk{idle, working} {
			if task, note := c.last(chat.KindTask), c.last(chat.KindNote); task.State != chat.Cancelled || note.Cause.Facts.Detail != task.Title {
				r.Errorf("the task is %s, and the note is %v", task.State, note.Cause)
			}
		}
	})
}
