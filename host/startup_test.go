package host

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"orca/chat"
	"orca/host/internal/saved"
	"orca/internal/agent"
	"orca/journal"
)

func TestRestartListsChatsWithAHistoryOrADraft(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "All done."})
		c.agent().finish(chat.Completed)
		drafted := r.newChat()
		r.must(r.SaveDraft(r.Context(), drafted.id, typed("unsent")))
		r.newChat()
		r.restart()

		if list := r.list().Changed; len(list) != 2 {
			r.Fatalf("listed %+v", list)
		}
		if got := c.summary(); got.Status != chat.Idle || got.Verdict != chat.Completed || got.Preview != "All done." {
			r.Errorf("summary is %+v", got)
		}
		drafted.wantStatus(chat.Idle, "")
		before := drafted.summary().Drafted
		r.must(r.SaveDraft(r.Context(), drafted.id, chat.Content{}))
		if after := drafted.summary().Drafted; !before || after {
			r.Errorf("marked as drafted: %t with a draft, %t without", before, after)
		}
	})
}

func TestCrashIsSettledOnceTheSurvivorIsEnded(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.pass(time.Minute)
		c.agent().do(agent.ToolCall{Key: "t", State: chat.Running})
		c.agent().ask()
		c.send("waiting")
		r.crash(func() {
			c.agent().takeToEnd(5 * time.Second)
			r.pass(time.Hour)
		})
		c.wantStatus("", "")

		r.pass(5 * time.Second)
		r.wantProcesses(1, 0)
		c.wantHistory("message accepted: first", "tool failed", "approval cancelled", "turn interrupted")
		c.wantQueue(paused, "waiting")
		if got := c.summary(); got.Status != chat.Idle || got.Took != time.Minute || time.Since(got.Active) < time.Hour {
			r.Errorf("summary is %+v", got)
		}
	})
}

func TestSendDuringTheLeaseCheckGoesOutAfterIt(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.crash(func() { c.agent().takeToEnd(5 * time.Second) })
		c.send("next")
		c.wantStatus(chat.Working, "")
		r.wantProcesses(1, 1)

		r.pass(5 * time.Second)
		c.wantHistory("message accepted: first", "turn interrupted", "message sent: next", "turn running")
	})
}

func TestSurvivorThatWillNotEndIsUnconfirmed(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.crash(c.agent().refuseToExit)
		c.wantStatus(chat.Idle, chat.Unconfirmed)

		c.agent().exit()
		r.pass(time.Second)
		c.wantStatus(chat.Idle, chat.Unconfirmed)
	})
}

func TestSettlingEndsEveryKindOfOpenItem(t *testing.T) {
	story(t, func(r *rig) {
		r.puppets.settings.Queueing = false
		c := r.workingChat()
		c.agent().do(agent.Text{Key: "r", Kind: chat.KindReasoning, Delta: "Hm"},
			agent.Task{Key: "s", Kind: chat.KindSubagent, State: chat.Running}, agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running})
		c.send("waiting")
		unheard := r.newChat()
		unheard.send("hello")
		r.crash(func() {})

		c.wantHistory("message accepted: first", "reasoning completed: Hm", "subagent cancelled", "task cancelled",
			"message not_sent: waiting (orcaRestarted)", "turn interrupted")
		unheard.wantHistory("message unknown: hello", "turn interrupted")
		r.wantProcesses(2, 0)
	})
}

func TestRowHasNoStatusUntilItsOneVerdict(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		c.send("second")
		r.crash(func() { c.agent().takeToEnd(time.Second) })
		shown := c.watchStatus()
		r.pass(time.Minute)
		shown.want("", "idle interrupted")
	})
}

func TestClosedChatIsSettledTooAndLetGo(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().takeToEnd(time.Second)
		r.must(r.CloseChat(r.Context(), c.id))
		r.crash(func() {})
		r.pass(time.Minute)

		c.wantHistory("message accepted: first", "turn stopped")
		r.wantNoneInMemory()
		if list := r.list().Changed; len(list) != 0 {
			r.Errorf("listed %+v", list)
		}
	})
}

func TestClosedChatWithNoLeaseIsSettledAndLetGo(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.crash(func() {
			c.agent().exit()
			j, err := journal.Open(filepath.Join(r.profile, journal.FileName))
			r.must(err)
			r.must(j.Write(c.id, journal.Transition{func(tx *journal.Tx) error {
				tx.EditRecord(func(record *chat.Record) { record.Listed = false })
				tx.SetLease(nil)
				return nil
			}}))
			r.must(j.Close())
		})
		r.pass(time.Second)

		r.wantNoneInMemory()
		c.wantHistory("message accepted: first", "turn interrupted")
	})
}

// slowSurvivors are the chats of a crashed host, whose agents take that long to end.
func slowSurvivors(r *rig, chats int, ending time.Duration) (all []talk) {
	for range chats {
		all = append(all, r.workingChat())
	}
	r.crash(func() {
		for _, p := range r.puppets.all() {
			p.takeToEnd(ending)
		}
	})
	return all
}

func TestLeasesAreCheckedFourAtATimeBehindTheList(t *testing.T) {
	story(t, func(r *rig) {
		slowSurvivors(r, 9, 10*time.Second)
		if list := r.list().Changed; len(list) != 9 {
			r.Fatalf("%d chats are listed", len(list))
		}
		for _, alive := range []int{5, 1, 0} {
			r.pass(10 * time.Second)
			r.wantProcesses(9, alive)
		}
	})
}

func TestLeaseCheckHasFifteenSeconds(t *testing.T) {
	story(t, func(r *rig) {
		c := slowSurvivors(r, 1, time.Minute)[0]
		r.pass(15*time.Second - time.Millisecond)
		c.wantStatus("", "")
		r.pass(time.Millisecond)
		c.wantStatus(chat.Idle, chat.Unconfirmed)
		r.pass(time.Minute)
	})
}

func TestCommandWaitsForStartupButNotPastFourSeconds(t *testing.T) {
	for ending, want := range map[time.Duration]time.Duration{time.Second: time.Second, 10 * time.Second: 4 * time.Second} {
		story(t, func(r *rig) {
			other := restingChat(r)
			slowSurvivors(r, 1, ending)
			launched := time.Now()
			r.must(r.Rename(r.Context(), other.id, "name"))
			if waited := time.Since(launched); waited != want {
				r.Errorf("the command waited %s, want %s", waited, want)
			}
			r.pass(ending)
		})
	}
}

func TestCommandThatGoesAheadSettlesItsOwnChatFirst(t *testing.T) {
	story(t, func(r *rig) {
		all := slowSurvivors(r, 12, 10*time.Second)
		inLine := all[slices.IndexFunc(r.puppets.all(), func(p *puppet) bool { return p.timesEnded() == 1 })]
		inLine.send("next")
		r.pass(10 * time.Second)
		inLine.wantHistory("message accepted: first", "turn interrupted", "message sent: next", "turn running")
		r.pass(time.Minute)
	})
}

func TestStartupIsOneLogLine(t *testing.T) {
	story(t, func(r *rig) {
		restingChat(r)
		r.must(r.Close())
		logbook.take()
		r.launch()
		if log := logbook.take(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "listedAfter=") || !strings.Contains(log, "doneAfter=") {
			r.Errorf("logged %q", log)
		}
	})
}

func TestReaderWithNoHostShowsWhatTheNextStartWillSettle(t *testing.T) {
	for verdict, meanwhile := range map[chat.Verdict]func(*puppet){chat.Interrupted: (*puppet).exit, chat.Unconfirmed: (*puppet).refuseToExit} {
		story(t, func(r *rig) {
			c := queuedChat(r, "A")
			c.agent().ask()
			want := func() {
				c.wantHistory("message accepted: first", "approval cancelled", "turn "+string(verdict))
				c.wantQueue(paused, "A")
				c.wantStatus(chat.Idle, verdict)
			}
			r.crash(func() {
				meanwhile(c.agent())
				r.wantUnchanged(func() {
					r.face(open(r.profile, r.seams(), chat.Refuse(chat.HostAbsent, chat.Facts{})))
					synctest.Wait()
					want()
					r.wantRefusal(r.Stop(r.Context(), c.id), chat.HostAbsent)
					r.must(r.Close())
				}, journal.FileName, saved.FileName)
			})
			want()
		})
	}
}
