package host

import (
	"slices"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/git"
)

// lead is a working chat that has the tools.
func (r *rig) lead() talk {
	r.Helper()
	c := r.newChat()
	r.must(r.SetWorkers(r.Context(), c.id, true))
	c.send("first")
	c.agent().begin()
	return c
}

func (c talk) startWorker(agent string) talk {
	c.Helper()
	record, err := c.StartWorker(c.Context(), c.id, "", chat.Job{Agent: agent, Task: "count the whales"})
	c.must(err)
	return talk{c.rig, record.ID}
}

func (c talk) wantNoWorker(reason chat.Reason) {
	c.Helper()
	_, err := c.StartWorker(c.Context(), c.id, "", chat.Job{Task: "one more"})
	c.wantRefusal(err, reason)
}

func (p *puppet) say(key, text string) {
	p.do(agent.TextEnded{Key: key, Kind: chat.KindReply, Whole: text})
}

// results returns the workers' results in the history and the mailbox.
func (c talk) results() (all []string) {
	for _, item := range c.items() {
		if item.Kind == chat.KindMail {
			all = append(all, string(item.Mail.Verdict)+": "+item.Text)
		}
	}
	for _, mail := range c.queue().Mail {
		all = append(all, string(mail.Verdict)+": "+mail.Text)
	}
	return all
}

func (c talk) wantResults(want ...string) {
	c.Helper()
	if got := c.results(); !slices.Equal(got, want) {
		c.Fatalf("the results are %q, want %q", got, want)
	}
}

func TestWorkersFinalReplyWakesItsParent(t *testing.T) {
	story(t, func(r *rig) {
		c := r.lead()
		parent := c.agent()
		job := chat.Job{Agent: puppetAgent, Task: "count the whales", Name: "Counter"}
		record, err := r.StartWorker(r.Context(), c.id, "key", job)
		r.must(err)
		again, err := r.StartWorker(r.Context(), c.id, "key", job)
		r.must(err)
		w := talk{r, record.ID}
		if got := w.summary(); again.ID != w.id || got.Parent != c.id || got.Name != "Counter" || got.Workers || w.agent().launch.Servers != nil {
			t.Errorf("the worker is %+v, and the second time %s", got, again.ID)
		}
		parent.finish(chat.Completed)
		w.agent().say("a", "Let me look.")
		w.agent().say("b", "Seven.")
		w.agent().finish(chat.Completed)

		w.wantHistory("mail accepted: count the whales", "reply completed: Let me look.", "reply completed: Seven.", "turn completed")
		c.wantResults("completed: Seven.")
		if prompt := parent.lastPrompt().Text; !strings.Contains(prompt, `named "Counter"`) || !strings.Contains(prompt, "\nSeven.\n") {
			t.Errorf("the parent read %q", prompt)
		}
	})
}

func TestParentHearsOnceOfEveryWayThatAWorkerEnds(t *testing.T) {
	leaveOutOfShort(t)
	for want, end := range map[string]func(talk){
		"failed: Half": func(w talk) { w.agent().exit() },
		"stopped: Half": func(w talk) {
			w.stop()
			w.agent().finish(chat.Completed)
		},
		"stopped: Half ":     func(w talk) { w.must(w.Delete(w.Context(), w.id)) },
		"interrupted: Half":  func(w talk) { w.restart() },
		"interrupted: Half ": func(w talk) { w.crash(w.puppets.releaseAll) },
		"unconfirmed: Half": func(w talk) {
			w.agent().refuseToExit()
			w.crash(func() {})
			w.puppets.all()[1].exit()
		},
	} {
		story(t, func(r *rig) {
			c := r.lead()
			w := c.startWorker("")
			w.agent().do(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "Half"})
			r.pass(time.Second)
			end(w)
			r.pass(time.Minute)
			r.restart()
			c.wantResults(strings.TrimSpace(want))
		})
	}
}

func TestParentHearsOfAWorkerThatNeverBegan(t *testing.T) {
	story(t, func(r *rig) {
		c := r.lead()
		r.puppets.mute = true
		c.startWorker("").stop()
		r.puppets.refusal = chat.Refuse(chat.AgentMissing, chat.Facts{})
		w := c.startWorker("")
		w.wantMailbox(chat.HeldByFailure, "count the whales")
		c.stop()
		r.pass(time.Hour)
		r.restart() // which tries again
		c.wantResults("stopped: ", "failed: ")
		if cause := c.queue().Mail[1].Cause; cause == nil || cause.Reason != chat.AgentMissing {
			t.Errorf("the cause is %v", cause)
		}

		r.puppets.refusal, r.puppets.mute = nil, false
		r.must(r.SendMail(r.Context(), "", w.id, "", "try again"))
		for range 2 {
			w.agent().do(agent.TurnEnded{Verdict: chat.Failed, Cause: chat.Refuse(chat.AgentSignedOut, chat.Facts{})})
			c.wantResults("stopped: ", "failed: ", "failed: ")
			r.restart()
		}
	})
}

// The disk takes that many more commits, and then Orca dies.
func TestNoCrashComesBetweenAWorkersEndAndItsMail(t *testing.T) {
	leaveOutOfShort(t)
	for commits, delivered := 0, false; !delivered; commits++ {
		story(t, func(r *rig) {
			c := r.lead()
			c.agent().finish(chat.Completed)
			w := c.startWorker("")
			w.agent().say("a", "Seven.")
			left := make(chan struct{}, commits)
			r.failWrite.Store(new(func() bool {
				select {
				case left <- struct{}{}:
					return false
				default:
					return true
				}
			}))
			w.agent().finish(chat.Completed)
			delivered = r.timesHeard("Seven.") > 0
			r.crash(r.puppets.releaseAll)
			c.wantResults(string(w.summary().Verdict) + ": Seven.")
			r.wantTimesHeard("Seven.", 1)
		})
	}
}

func TestLongResultLosesItsMiddle(t *testing.T) {
	leaveOutOfShort(t)
	story(t, func(r *rig) {
		c := r.lead()
		w := c.startWorker("")
		w.agent().say("a", "start"+strings.Repeat("鯨", chat.MaxMailBytes)+"end")
		w.agent().finish(chat.Completed)
		if text := c.queue().Mail[0].Text; len(text) > chat.MaxMailBytes || !strings.HasPrefix(text, "start") || !strings.HasSuffix(text, "end") {
			t.Errorf("the result has %d bytes", len(text))
		}
	})
}

func TestWorkerOutlivesItsParent(t *testing.T) {
	story(t, func(r *rig) {
		c := r.lead()
		w := c.startWorker("")
		r.must(r.Delete(r.Context(), c.id))
		w.agent().finish(chat.Completed)
		w.send("and for me")
		w.wantStatus(chat.Working, chat.Completed)
	})
}

func TestToolsAreGivenOnlyWhileSwitchedOn(t *testing.T) {
	story(t, func(r *rig) {
		c, other := r.workingChat(), r.newChat()
		wantRefused := func() {
			c.wantNoWorker(chat.WorkersOff)
			r.wantRefusal(r.SendMail(r.Context(), c.id, other.id, "", "hello"), chat.WorkersOff)
			_, err := r.Peers(r.Context(), c.id)
			r.wantRefusal(err, chat.WorkersOff)
		}
		wantRefused()
		for _, on := range []bool{true, false} {
			if r.must(r.SetWorkers(r.Context(), c.id, on)); !on {
				wantRefused()
			}
			c.wantStatus(chat.Working, c.summary().Verdict)
			c.agent().finish(chat.Completed)
			c.send("again")
			c.agent().do(agent.ToolCall{Key: "t", State: chat.Done, Tool: chat.Tool{Action: chat.Other, Name: "mcp__orca__start_worker", Input: `{"task": "count"}`}})
			tool := c.last(chat.KindTool).Tool
			if given := len(c.agent().launch.Servers) == 1; given != on || (tool.Action == chat.StartWorker && tool.Subject == "count") != on {
				t.Errorf("switched to %t, the agent has %v and called %+v", on, c.agent().launch.Servers, tool)
			}
		}
	})
}

func TestStoppedTurnSetsNothingGoing(t *testing.T) {
	story(t, func(r *rig) {
		c, other := r.lead(), r.newChat()
		c.stop()
		for range 2 { // while it stops, and for a call that arrives after that
			c.wantNoWorker(chat.StoppedFirst)
			r.wantRefusal(r.SendMail(r.Context(), c.id, other.id, "", "carry on"), chat.StoppedFirst)
			c.agent().finish(chat.Stopped)
		}
		c.agent().do(agent.TurnStarted{}) // as for a goal that the user resumes
		c.startWorker("")
	})
}

func TestDepthAndFanOutAreLimited(t *testing.T) {
	leaveOutOfShort(t)
	story(t, func(r *rig) {
		c := r.lead()
		deepest := c
		for range chat.MaxDepth {
			deepest = deepest.startWorker("")
			r.must(r.SetWorkers(r.Context(), deepest.id, true))
		}
		deepest.wantNoWorker(chat.WorkersTooDeep)
		for range chat.MaxWorkers - 1 {
			c.startWorker("")
		}
		c.wantNoWorker(chat.TooManyWorkers)
		if a, b := deepest.last(chat.KindNote).Cause, c.last(chat.KindNote).Cause; a.Reason != chat.WorkersTooDeep || b.Facts.Count != chat.MaxWorkers {
			t.Errorf("the notes are %+v and %+v", a, b)
		}
		c.send("more")
		c.startWorker("")
	})
}

func TestBackAndForthEndsUntilTheUserWrites(t *testing.T) {
	story(t, func(r *rig) {
		c, other := r.lead(), r.workingChat()
		mail := func() error { return r.SendMail(r.Context(), c.id, other.id, "", "and you?") }
		for range chat.MaxLetters {
			r.must(mail())
		}
		r.wantRefusal(mail(), chat.TooManyLetters)
		c.mail("mail is not the user")
		r.restart()
		r.wantRefusal(mail(), chat.TooManyLetters)
		if notes := slices.DeleteFunc(c.items(), func(item chat.Item) bool { return item.Kind != chat.KindNote }); len(notes) != 1 {
			t.Errorf("the notes are %+v", notes)
		}
		c.send("go on")
		r.must(mail())
	})
}

func TestWorkerIsNoMoreTrustedThanItsParent(t *testing.T) {
	story(t, func(r *rig) {
		c := r.lead()
		r.puppets.projectFiles = []string{".mcp.json"}
		r.puppets.mute = true
		w := c.startWorker("")
		w.stop()
		elsewhere := t.TempDir()
		r.must(r.SetTrust(r.Context(), elsewhere, true))
		r.must(r.Move(r.Context(), w.id, elsewhere))
		r.puppets.mute = false
		for _, trusted := range []bool{false, true} {
			r.must(r.SetTrust(r.Context(), r.folder, trusted))
			if w.send("go"); w.agent().launch.Trusted != trusted {
				t.Errorf("its parent's trust is %t, and its own is not", trusted)
			}
			w.agent().exit()
		}
	})
}

func TestWorkerTakesItsOwnWorktreeBeforeItsTask(t *testing.T) {
	g := newGrove(t)
	parent := g.chatIn(g.repo.Dir)
	g.must(g.SetWorkers(g.Context(), parent, true))
	worker, err := g.StartWorker(g.Context(), parent, "", chat.Job{Task: "count the whales", Name: "--force ..", Worktree: true})
	g.must(err)
	g.until("the worker has its task", func() bool { return g.rig.timesHeard("whales") == 1 })
	dir := g.rig.puppets.last().launch.Dir
	if _, branch, linked := git.Linked(dir); !linked || dir != worker.Dir || !strings.HasPrefix(branch, "worker/force-") {
		t.Errorf("it runs in %s, on the branch %q", dir, branch)
	}

	outside := g.chatIn(t.TempDir())
	g.must(g.SetWorkers(g.Context(), outside, true))
	_, err = g.StartWorker(g.Context(), outside, "", chat.Job{Task: "count", Worktree: true})
	g.refuses(err, chat.NotRepository)
}
