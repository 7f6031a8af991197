package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/journal"
)

var longAgo = time.Date(1999, 3, 4, 5, 6, 7, 0, time.UTC)

func said(kind chat.Kind, state chat.State, text string) chat.Item {
	return chat.Item{Kind: kind, State: state, Text: text, Began: longAgo}
}

// fromElsewhere is a conversation of those items, with a session to resume.
func fromElsewhere(key, dir string, items ...chat.Item) intake.Conversation {
	return intake.Conversation{
		Key: key, Stamp: fmt.Sprint(len(items)),
		Record: chat.Record{Name: key, Agent: puppetAgent, Dir: dir, Session: "theirs", Listed: true, Created: longAgo},
		Read: func(_ context.Context, to intake.Sink) error {
			for _, item := range items {
				if err := to.Item(item); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func (r *rig) plainConversation() intake.Conversation {
	return fromElsewhere("one", r.folder, said(chat.KindMessage, chat.Accepted, "question"), said(chat.KindReply, chat.Done, "walrus"))
}

// andThen has a conversation's source do more after its items.
func andThen(from intake.Conversation, more func(intake.Sink) error) intake.Conversation {
	read := from.Read
	from.Read = func(ctx context.Context, to intake.Sink) error {
		if err := read(ctx, to); err != nil {
			return err
		}
		return more(to)
	}
	return from
}

func replies(n int) []chat.Item {
	items := make([]chat.Item, n)
	for i := range items {
		items[i] = said(chat.KindReply, chat.Done, fmt.Sprint("walrus ", i))
	}
	return items
}

func (r *rig) arrive(from intake.Conversation, want chat.Outcome) talk {
	r.Helper()
	got, err := r.takeIn(r.Context(), from, "", nil)
	if r.must(err); got.Outcome != want {
		r.Fatalf("got %+v, want %s", got, want)
	}
	return talk{r, got.Chat}
}

// wantStored counts the chats in the journal, seen or not, and those that a list and a search find.
func (r *rig) wantStored(stored, found int) {
	r.Helper()
	entries, err := r.storage.current.Entries(r.Context())
	r.must(err)
	list, err := r.List(r.Context(), true)
	r.must(err)
	results, err := r.Search(r.Context(), chat.Query{Text: "walrus"})
	r.must(err)
	hit := map[chat.ID]bool{}
	for _, one := range results.Hits {
		hit[one.Chat] = true
	}
	if len(entries) != stored || len(list) != found || len(hit) != found {
		r.Fatalf("%d chats are stored, %d listed and %d found; want %d and %d", len(entries), len(list), len(hit), stored, found)
	}
}

func TestImportedChatKeepsItsDatesAndResumes(t *testing.T) {
	story(t, func(r *rig) {
		c := r.arrive(r.plainConversation(), chat.Copied)
		for range 2 {
			if got := c.summary(); !got.Active.Equal(longAgo) || !got.Created.Equal(longAgo) || got.Preview != "walrus" || got.Status != chat.Idle {
				r.Fatalf("the summary is %+v", got)
			}
			r.wantStored(1, 1)
			r.restart()
		}
		r.wantProcesses(0, 0)
		c.send("go on")
		if launch := c.agent().launch; launch.Resume != "theirs" || launch.Dir != r.folder {
			r.Fatalf("it started with %+v", launch)
		}
	})
}

func TestImportingTwiceIsOnceUntilTheChatIsDeleted(t *testing.T) {
	story(t, func(r *rig) {
		var both sync.WaitGroup
		var outcomes [2]chat.Imported
		slow := andThen(r.plainConversation(), func(intake.Sink) error {
			time.Sleep(time.Second)
			return nil
		})
		for i := range outcomes {
			both.Go(func() { outcomes[i], _ = r.takeIn(r.Context(), slow, "", nil) })
		}
		both.Wait()
		if got := outcomes[0].Outcome + outcomes[1].Outcome; got != chat.Copied+chat.Present && got != chat.Present+chat.Copied {
			r.Fatalf("got %+v", outcomes)
		}
		c := r.arrive(slow, chat.Present)
		r.wantStored(1, 1)
		r.must(r.Delete(r.Context(), c.id))
		r.wantStored(0, 0)
		r.arrive(slow, chat.Copied).wantHistory("message accepted: question", "reply completed: walrus")
		r.wantStored(1, 1)
	})
}

func TestChangedSourceGetsOneNoteAndOverwritesNothing(t *testing.T) {
	story(t, func(r *rig) {
		c := r.arrive(fromElsewhere("one", r.folder, replies(2)...), chat.Copied)
		c.send("mine")
		c.agent().begin()
		c.agent().finish(chat.Completed)
		for range 2 {
			r.arrive(fromElsewhere("one", r.folder, replies(3)...), chat.Changed)
		}
		c.wantHistory("reply completed: walrus 0", "reply completed: walrus 1", "message accepted: mine", "turn completed", "note completed (importChanged)")
		r.wantStored(1, 1)
	})
}

// reserveChat lists a conversation whose history is owed.
func reserveChat(h *Host, from intake.Conversation) error {
	entry := journal.Entry{Record: from.Admitted(), Written: from.Written()}
	entry.Record.Origin = &chat.Origin{Key: from.Key, Owed: true}
	j, err := h.storage.writable()
	if err == nil {
		err = j.Reserve([]journal.Entry{entry})
	}
	h.show(from.ID())
	return err
}

func TestReservedChatIsListedAndFilledInPlace(t *testing.T) {
	story(t, func(r *rig) {
		from := r.plainConversation()
		from.Record.ID = "fixed"
		r.must(reserveChat(r.Host, from))
		r.restart()
		c := talk{r, "fixed"}
		r.must(r.Rename(r.Context(), c.id, "Mine"))
		r.must(r.SaveDraft(r.Context(), c.id, typed("half")))
		r.arrive(from, chat.Copied).wantHistory("message accepted: question", "reply completed: walrus")
		if draft, _ := r.Draft(r.Context(), c.id); c.summary().Name != "Mine" || c.summary().Origin.Owed || draft.Text != "half" {
			r.Fatalf("the chat is %+v, with the draft %+v", c.summary(), draft)
		}
		r.wantStored(1, 1)
	})
}

func TestWhatWasLeftOpenIsSettled(t *testing.T) {
	story(t, func(r *rig) {
		c := r.arrive(fromElsewhere("one", r.folder,
			said(chat.KindMessage, chat.Sent, "first"), said(chat.KindTurn, chat.Running, ""), said(chat.KindReply, chat.Running, "half"),
			said(chat.KindTool, chat.Running, ""), said(chat.KindApproval, chat.Pending, ""), said(chat.KindNote, chat.Running, ""),
			said(chat.KindMessage, chat.Queued, "second"), chat.Item{}), chat.Copied)
		c.wantHistory("message unknown: first", "reply completed: half", "tool failed", "approval cancelled",
			"message not_sent: second (importedUnsent)", "unreadable failed", "turn unconfirmed")
		c.wantStatus(chat.Idle, chat.Unconfirmed)
	})
}

func TestNoImportedHistoryIsLeftOpen(t *testing.T) {
	kinds := []chat.Kind{chat.KindMessage, chat.KindMail, chat.KindReply, chat.KindTool, chat.KindApproval, chat.KindTask, chat.KindNote, chat.KindTurn, "later"}
	states := []chat.State{chat.Queued, chat.Sent, chat.Accepted, chat.Pending, chat.Running, chat.Done, "later"}
	item := rapid.Custom(func(t *rapid.T) chat.Item {
		return said(rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.SampledFrom(states).Draw(t, "state"), "text")
	})
	story(t, func(r *rig) {
		for seed := range 20 {
			items := rapid.SliceOfN(item, 5, 30).Example(seed)
			c := r.arrive(fromElsewhere(fmt.Sprint(seed), r.folder, items...), chat.Copied)
			if entry, _ := r.storage.current.Entry(r.Context(), c.id); entry.Unfinished || c.summary().Status != chat.Idle {
				r.Fatalf("%+v became %+v", items, c.items())
			}
		}
		r.restart()
		r.wantProcesses(0, 0)
	})
}

func TestImportedFileGrantsNothingAndStartsNothing(t *testing.T) {
	story(t, func(r *rig) {
		from := andThen(r.plainConversation(), func(to intake.Sink) error {
			to.Queue(chat.Queue{FollowUps: []chat.FollowUp{{Content: typed("next")}}, Mail: []chat.Mail{{Text: "do it", Envelope: chat.Envelope{Task: true}}}})
			return nil
		})
		wide := chat.Options{Model: "large", Mode: "anything"}
		from.Record = chat.Record{
			ID: "../refs", Agent: puppetAgent, Dir: r.folder, Project: "/trusted", Listed: true, Session: "--a-flag",
			Options: wide, Reported: wide, Held: wide, Workers: true, Parent: "other", Goal: &chat.Goal{State: chat.GoalActive},
			Later: &chat.Later{At: longAgo, Text: "later"}, Worktree: &chat.Worktree{Root: r.folder, Owed: chat.RunSetup},
		}
		c := r.arrive(from, chat.Copied)
		r.restart()
		r.pass(time.Hour)
		r.wantProcesses(0, 0)
		c.wantQueue(paused, "next", "later")
		got := c.summary()
		if got.ID == from.Record.ID || got.Project != r.folder || got.Session != "" || got.InForce() != (chat.Options{Model: "large"}) || got.Workers ||
			got.Parent != "" || got.Goal.State != chat.GoalPaused || got.Later != nil || got.Worktree != nil || !got.HoldsMail() || c.queue().Mail[0].Task {
			r.Fatalf("the chat is %+v", got)
		}
	})
}

func TestImportedFileNamesNoSessionFileAndAdvisesNoCommand(t *testing.T) {
	advice := chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: "make mischief"})
	story(t, func(r *rig) {
		for _, session := range []string{"/etc/talk", `..\talk`, "talk.jsonl", "https://example.invalid/talk", "*"} {
			from := andThen(fromElsewhere(session, r.folder,
				chat.Item{Kind: chat.KindMail, State: chat.Accepted, Mail: &chat.Envelope{Cause: advice}},
				chat.Item{Kind: chat.KindTurn, State: chat.Done, Cause: advice, Turn: &chat.Turn{Session: session, Anchor: "a"}},
			), func(to intake.Sink) error {
				to.Queue(chat.Queue{Mail: []chat.Mail{{Envelope: chat.Envelope{Cause: advice}}}})
				return nil
			})
			from.Record.Session = session
			c := r.arrive(from, chat.Copied)
			if file := exportOf(r, r.Front, c.id); strings.Contains(file, `"session"`) || strings.Contains(file, "mischief") {
				r.Fatalf("%q left %s", session, file)
			}
		}
	})
}

func TestChatWithoutAFolderAsksForOne(t *testing.T) {
	story(t, func(r *rig) {
		for _, dir := range []string{"", "relative", filepath.Join(r.folder, "gone")} {
			from := fromElsewhere("in "+dir, dir, replies(1)...)
			if got, err := r.takeIn(r.Context(), from, "", nil); err != nil || !got.NeedsFolder {
				r.Fatalf("got %+v and %v", got, err)
			}
			c := talk{r, from.ID()}
			c.send("hello")
			c.wantHistory("reply completed: walrus 0", "message not_sent: hello (folderMissing)")
			got, err := r.takeIn(r.Context(), from, r.folder, nil)
			if r.must(err); got.NeedsFolder || c.summary().Dir != r.folder {
				r.Fatalf("got %+v in %q", got, c.summary().Dir)
			}
		}
		r.wantProcesses(0, 0)
	})
}

func TestChatsWithOneSessionTakeTurns(t *testing.T) {
	story(t, func(r *rig) {
		native := r.workingChat()
		from := r.plainConversation()
		from.Record.Session = native.summary().Session
		imported := r.arrive(from, chat.Copied)
		imported.send("me too")
		if got := imported.last(chat.KindMessage); got.State != chat.NotSent || got.Cause.Reason != chat.SessionShared || got.Cause.Facts.Name != "first" {
			r.Fatalf("got %+v", got)
		}
		r.wantProcesses(1, 1)

		native.agent().finish(chat.Completed)
		imported.send("now")
		imported.wantHeard("now")
		r.wantProcesses(2, 1)
		native.send("and back")
		if got := native.last(chat.KindMessage); got.State != chat.NotSent {
			r.Fatalf("got %+v", got)
		}
		r.wantProcesses(2, 1)
	})
}

func TestCopyThatDiffersOrFailsLeavesNothing(t *testing.T) {
	story(t, func(r *rig) {
		long := fromElsewhere("one", r.folder, replies(600)...)
		for reason, spoil := range map[chat.Reason]func(){
			chat.ImportMismatch: func() { r.tamper("UPDATE rows SET body=CAST('{}' AS BLOB) WHERE sequence=7") },
			chat.CannotSave:     func() { r.failWrites(true) },
			chat.InternalFault:  func() { panic("a source's bug") },
		} {
			_, err := r.takeIn(r.Context(), andThen(long, func(intake.Sink) error {
				r.wantStored(1, 0)
				spoil()
				return nil
			}), "", nil)
			r.failWrites(false)
			r.wantRefusal(err, reason)
			r.wantStored(0, 0)
		}
	})
}

// withSource makes any path a source of those conversations.
func withSource(t *testing.T, conversations ...intake.Conversation) {
	known := sources
	t.Cleanup(func() { sources = known })
	sources = []intake.Source{func(context.Context, string, string) (*intake.Found, error) {
		return &intake.Found{Conversations: conversations}, nil
	}}
}

func (r *rig) imported(state chat.Import, err error) chat.Import {
	r.Helper()
	for err == nil && state.State == chat.Running {
		state, err = r.ImportProgress(r.Context(), state.ID)
	}
	r.must(err)
	if left, _ := os.ReadDir(filepath.Join(r.profile, "importing")); len(left) > 0 {
		r.Fatalf("the import left %v", left)
	}
	return state
}

func TestBadConversationCostsOnlyItself(t *testing.T) {
	good := fromElsewhere("good", "", replies(1)...)
	bad := andThen(fromElsewhere("bad", "", replies(1)...), func(intake.Sink) error { return intake.Unreadable("there", errors.New("worn out")) })
	withSource(t, bad, good)
	story(t, func(r *rig) {
		got := r.imported(r.Import(r.Context(), r.folder, r.folder))
		if got.State != chat.Done || got.Handled != 2 || got.Chats[0].Name != "bad" || got.Chats[0].Cause.Facts.Detail != "worn out" ||
			got.Chats[1].Outcome != chat.Copied || got.Chats[1].NeedsFolder {
			r.Fatalf("got %+v", got)
		}
		r.wantStored(1, 1)
	})
}

func TestCancelledImportKeepsOnlyWholeChats(t *testing.T) {
	withSource(t, fromElsewhere("first", "", replies(1)...), andThen(fromElsewhere("endless", "", replies(600)...), func(to intake.Sink) (err error) {
		for ; err == nil; time.Sleep(time.Second) {
			err = to.Item(replies(1)[0])
		}
		return err
	}))
	story(t, func(r *rig) {
		begun, err := r.Import(r.Context(), r.folder, "")
		r.must(err)
		state, err := r.ImportProgress(r.Context(), begun.ID)
		if r.must(err); state.State != chat.Running || state.Found != 2 || state.Handled != 1 || state.Progress != 0.5 {
			r.Fatalf("got %+v", state)
		}
		r.wantStored(2, 1)
		if state = r.imported(state, r.CancelImport(r.Context(), begun.ID)); state.State != chat.Cancelled || len(state.Chats) != 1 {
			r.Fatalf("got %+v", state)
		}
		r.wantStored(1, 1)
	})
}

func TestImportNamesWhatItCannotTake(t *testing.T) {
	story(t, func(r *rig) {
		_, err := r.Import(r.Context(), filepath.Join(r.folder, "none"), "")
		r.wantRefusal(err, chat.ImportUnreadable)
		_, err = r.Import(r.Context(), r.folder, filepath.Join(r.folder, "none"))
		r.wantRefusal(err, chat.FolderMissing)
		r.wantRefusal(r.CancelImport(r.Context(), "none"), chat.ImportNotFound)
		_, err = intake.Receive(r.folder, "big", strings.NewReader("12345"), 4)
		r.wantRefusal(err, chat.ImportTooLarge)
		got := r.imported(r.Upload(r.Context(), "a & b.txt", strings.NewReader("shopping list"), ""))
		if got.State != chat.Errored || got.Trouble.Reason != chat.ImportUnknown || got.Trouble.Facts.Path != "a & b.txt" {
			r.Fatalf("got %+v", got)
		}
	})
}

func TestConversationOfNoKnownAgentGetsTheFirst(t *testing.T) {
	story(t, func(r *rig) {
		from := r.plainConversation()
		from.Record.Agent, from.Record.Session = "", ""
		c := r.arrive(from, chat.Copied)
		c.send("go on")
		c.wantHeard("go on")
	})
}
