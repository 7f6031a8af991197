package host

import (
	"slices"
	"strconv"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

// longChat has had a turn for each text. Each turn's anchor is its text.
func longChat(r *rig, texts ...string) talk {
	c := r.newChat()
	for _, text := range texts {
		c.send(text)
		c.agent().do(agent.Identified{Session: "session"}, agent.TextEnded{Key: text, Kind: chat.KindReply, Whole: "re " + text},
			agent.Anchored{Anchor: text}, agent.TurnEnded{Verdict: chat.Completed})
	}
	return c
}

func (c talk) message(text string) chat.Position {
	items := c.items()
	return items[slices.IndexFunc(items, func(item chat.Item) bool { return item.Text == text })].Position
}

func (c talk) rewind(text, instead string) error {
	return c.Rewind(c.Context(), c.id, c.message(text), "", typed(instead))
}

func (c talk) fork(position chat.Position) talk {
	c.Helper()
	record, err := c.Fork(c.Context(), c.id, position, "")
	c.must(err)
	return talk{c.rig, record.ID}
}

func (c talk) wantRemembers(session, until string) {
	c.Helper()
	if got := c.agent().launch; got.Resume != session || got.Until != until {
		c.Fatalf("the agent resumed %q until %q, want %q until %q", got.Resume, got.Until, session, until)
	}
}

func TestRewindCutsTheHistoryAndTheAgentsMemory(t *testing.T) {
	story(t, func(r *rig) {
		c := longChat(r, "A", "B", "C")
		watcher := follow(r.Watch(c.id, everything))
		position := c.message("B")
		for range 2 {
			r.must(r.Rewind(r.Context(), c.id, position, "key", typed("B2")))
		}
		c.wantHistory("message accepted: A", "reply completed: re A", "turn completed", "message sent: B2", "turn running")
		c.wantRemembers("session", "A")
		r.wantProcesses(2, 1)
		if got := len(watcher.items()); got != 5 {
			r.Errorf("a watcher holds %d items", got)
		}

		c.agent().do(agent.Identified{Session: "copy"}, agent.Anchored{Anchor: "B2"})
		r.crash(func() {})
		c.send("C2")
		c.wantRemembers("copy", "")
		c.agent().finish(chat.Completed)
		r.must(c.rewind("C2", "C3"))
		c.wantRemembers("copy", "B2")
		c.agent().finish(chat.Completed)
		r.must(c.rewind("A", "A2"))
		c.wantRemembers("", "")
		c.wantStatus(chat.Working, "")
	})
}

func TestCrashOrFailureInARewindLeavesTheOldOrTheNew(t *testing.T) {
	for failing, rewound := 1, false; !rewound; failing++ {
		story(t, func(r *rig) {
			c := longChat(r, "A", "B")
			position, commits := c.message("B"), 0
			r.failWrite.Store(new(func() bool {
				commits++
				return commits >= failing
			}))
			rewound = r.Rewind(r.Context(), c.id, position, "", typed("B2")) == nil
			r.crash(func() {})
			c.send("next")
			if rewound {
				c.wantRemembers("session", "A")
				c.wantHistory("message accepted: A", "reply completed: re A", "turn completed",
					"message not_sent: B2 (orcaRestarted)", "message sent: next", "turn running")
			} else {
				c.wantRemembers("session", "")
				c.message("re B")
			}
		})
	}
}

func TestOldProcessCannotUndoARewind(t *testing.T) {
	story(t, func(r *rig) {
		c := longChat(r, "A", "B")
		old := c.agent()
		old.takeToEnd(storageRetry)
		r.must(c.rewind("B", "B2"))
		old.do(agent.Identified{Session: "session"}, agent.TurnStarted{})
		r.pass(storageRetry)
		c.wantRemembers("session", "A")
	})
}

func TestRefusedRewindLeavesTheAgentAlone(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.wantRefusal(c.rewind("first", "other"), chat.ChatBusy)
		c.agent().do(agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "no anchor"}, agent.TurnEnded{Verdict: chat.Completed})
		c.send("second")
		c.agent().finish(chat.Completed)
		r.wantRefusal(c.rewind("second", "other"), chat.CannotRewind)
		r.wantRefusal(c.rewind("no anchor", "other"), chat.ItemNotFound)
		r.wantRefusal(r.Rewind(r.Context(), c.id, chat.End, "", typed("other")), chat.ItemNotFound)
		r.wantProcesses(1, 1)
	})
}

func TestRewindStopsAtAFreshStart(t *testing.T) {
	story(t, func(r *rig) {
		c := longChat(r, "A")
		r.must(r.StartAfresh(r.Context(), c.id))
		c.send("B")
		c.agent().finish(chat.Completed)
		r.must(c.rewind("B", "B2"))
		c.wantRemembers("", "")
	})
}

func TestForkTakesTheFinishedTurnsAndDisturbsNothing(t *testing.T) {
	story(t, func(r *rig) {
		c := longChat(r, "A")
		c.send("B")
		c.agent().do(agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running}, agent.TurnEnded{Verdict: chat.Completed, Anchor: "B"})
		c.send("C")
		c.agent().do(agent.Anchored{Anchor: "C"}, agent.Accepted{})

		early, late := c.fork(c.message("B")), c.fork(chat.End)
		c.wantStatus(chat.Working, chat.Completed)
		r.restart()
		early.send("B2")
		early.wantRemembers("session", "A")
		early.wantHistory("message accepted: A", "reply completed: re A", "turn completed", "message sent: B2", "turn running")
		late.wantHistory("message accepted: A", "reply completed: re A", "turn completed", "message accepted: B", "task cancelled", "turn completed")
		late.send("C2")
		late.wantRemembers("session", "B")
	})
}

func TestForkCopiesALongHistoryWholeAndOneCutShortIsClearedAway(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.must(r.write(r.Context(), c.id, func(tx *journal.Tx) error {
			for i := range 1100 {
				tx.Add("", chat.Item{Kind: chat.KindTurn, State: chat.Done, Text: strconv.Itoa(i), Turn: &chat.Turn{Anchor: "a", Session: "s"}})
			}
			return nil
		}))
		if want, got := c.items(), c.fork(chat.End).items(); !slices.EqualFunc(want, got, func(a, b chat.Item) bool { return a.Text == b.Text }) {
			r.Errorf("%d of %d items were copied", len(got), len(want))
		}

		j := r.storage.current
		r.must(j.Create(chat.Record{ID: "half"}))
		r.wantRefusal(j.Copy(c.id, "half", 99, chat.End), chat.ChatBusy)
		r.must(j.Copy(c.id, "half", 1, 600))
		r.restart()
		_, err := readAll(r.Context(), r.Front, "half")
		r.wantRefusal(err, chat.ChatNotFound)
	})
}

func TestClearKeepsTheOldConversationAsAClosedChat(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "kept")
		r.wantRefusal(r.Send(r.Context(), c.id, "key", typed("/clear")), chat.ChatBusy)
		c.agent().do(agent.Task{Key: "b", Kind: chat.KindTask, State: chat.Running}, agent.TurnEnded{Verdict: chat.Failed})
		watcher := follow(r.Watch(c.id, everything))
		r.must(r.Send(r.Context(), c.id, "key", typed("/clear\n")))
		c.wantStatus(chat.Idle, "")
		c.wantQueue(paused, "kept")
		if got := watcher.items(); len(got) != 1 || got[0].Kind != chat.KindNote {
			r.Errorf("a watcher holds %+v", got)
		}
		r.wantProcesses(1, 0)

		c.send("new")
		r.must(r.Send(r.Context(), c.id, "key", typed("/clear\n")))
		c.wantHistory("note completed (tasksEndedByClear)", "message sent: new", "turn running")
		c.wantRemembers("", "")
		closed, err := r.Closed(r.Context())
		if len(closed) != 1 || closed[0].Name != "first" || c.summary().Name != "new" {
			r.Fatalf("closed: %+v, %v", closed, err)
		}
		old := talk{r, closed[0].ID}
		r.must(r.Reopen(r.Context(), old.id))
		old.wantHistory("message accepted: first", "task cancelled", "turn failed")
		old.send("more")
		old.wantRemembers("session", "")
	})
}

func TestForkNamesItself(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().do(agent.TurnEnded{Verdict: chat.Completed, Anchor: "end"})
		r.must(r.Rename(r.Context(), c.id, "mine"))
		record, err := r.Fork(r.Context(), c.id, chat.End, "Fork of mine")
		r.must(err)
		fork := talk{r, record.ID}
		want := func(name string, untitled bool) {
			r.Helper()
			if got, asked := fork.summary().Name, fork.agent().launch.Untitled; got != name || asked != untitled {
				r.Fatalf("it is named %q, and asked for a title: %t", got, asked)
			}
		}
		fork.send("another way")
		want("Fork of mine", true)
		fork.agent().do(agent.Identified{Session: "copy"}, agent.Titled{Title: "Another way"}, agent.TurnEnded{Verdict: chat.Completed})
		r.restart()
		fork.send("more")
		want("Another way", false)
		fork.agent().finish(chat.Completed)
		fork.send("/clear")
		fork.send("new topic")
		want("new topic", true)
	})
}
