package host

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/host/internal/electron"
	"orca/host/internal/intake"
	old "orca/internal/testrig/oldprofile"
	"orca/journal"
)

var olderGreeting = []string{"message accepted: hello", "reply completed: hi", "turn completed"}

// olderChat is a chat of the Electron Orca in a folder.
func olderChat(name, folder string) old.Chat {
	return old.Chat{ID: name, Name: name, Provider: puppetAgent, Session: "session-" + name, Workspace: "repository::" + folder, Rows: old.Turn("1", "hello", "hi")}
}

// inherit puts per-chat files into the profile between two starts, and returns the first chat.
func (r *rig) inherit(chats ...old.Chat) talk {
	r.crash(func() { old.PerChat(r, r.profile, chats...) })
	return r.talkOf(chats[0])
}

func (r *rig) talkOf(c old.Chat) talk {
	key := "electron:" + filepath.Base(filepath.Dir(c.File("")))
	return talk{r, electron.File{Key: key}.Chat()}
}

// steerCopy has each first use call step before the file is opened, and after each item.
func steerCopy(h *Host, step func(items int)) {
	h.owed.open = func(ctx context.Context, file electron.File) (electron.Opened, error) {
		step(0)
		opened, err := h.older.Open(ctx, file)
		read := opened.Read
		opened.Read = func(ctx context.Context, to intake.Sink) error { return read(ctx, &steeredSink{Sink: to, step: step}) }
		return opened, err
	}
}

type steeredSink struct {
	intake.Sink
	items int
	step  func(int)
}

func (s *steeredSink) Item(item chat.Item) error {
	err := s.Sink.Item(item)
	s.items++
	s.step(s.items)
	return err
}

// holdCopy stops first uses after one item, until it is called.
func (r *rig) holdCopy() (release func()) {
	held := make(chan struct{})
	steerCopy(r.Host, func(items int) {
		if items == 1 {
			<-held
		}
	})
	return func() {
		close(held)
		synctest.Wait()
	}
}

func (r *rig) wantOlder(files chat.OlderFiles, err error) func(verified, uncopied, kept int) {
	r.Helper()
	r.must(err)
	return func(verified, uncopied, kept int) {
		r.Helper()
		if files.Verified != verified || files.Uncopied != uncopied || files.Kept != kept || (files.Bytes > 0) != (verified > 0) {
			r.Fatalf("got %+v, want %d verified, %d uncopied and %d kept", files, verified, uncopied, kept)
		}
	}
}

func TestOlderChatsAreListedWithoutOpeningTheirFiles(t *testing.T) {
	story(t, func(r *rig) {
		fresh := filepath.Join(r.profile, "fresh")
		var chats []old.Chat
		for i := range 20 {
			chats = append(chats, olderChat(fmt.Sprint("chat ", i), r.folder))
			r.must(os.MkdirAll(filepath.Dir(chats[i].File(fresh)), 0o700))
			r.must(os.WriteFile(chats[i].File(fresh), []byte("opening this would fail"), 0o600))
		}
		chats[0].Closed = true
		old.Records(r, fresh, chats...)
		wantList := func(list []chat.Summary, err error) {
			r.must(err)
			if len(list) != 20 || list[19].Name != "chat 0" || list[19].Listed || slices.ContainsFunc(list, func(s chat.Summary) bool {
				return s.Status != chat.Idle || s.Trouble != nil || s.Dir != r.folder || s.Agent != puppetAgent || s.Active.UnixMilli() != old.Began+6000
			}) {
				r.Fatalf("the list is %+v", list)
			}
		}
		withoutHost := func() {
			reader := open(fresh, r.seams(), chat.Refuse(chat.HostAbsent, chat.Facts{}))
			defer reader.Close()
			wantList(reader.List(r.Context(), true))
			_, err := reader.Watch(r.talkOf(chats[1]).id, latest).Next(r.Context())
			r.wantRefusal(err, chat.HostAbsent)
		}
		before := old.State(r, fresh)
		if withoutHost(); old.State(r, fresh) != before {
			r.Fatal("a reader changed the profile")
		}
		j, err := journal.Open(filepath.Join(fresh, journal.FileName))
		r.must(err)
		r.must(j.Close())
		withoutHost()

		r.crash(func() { r.profile = fresh })
		r.wantNoneInMemory()
		wantList(r.List(r.Context(), true))
		r.crash(withoutHost)
		wantList(r.List(r.Context(), true))
	})
}

func TestEachUseOfAnOlderChatCopiesItOnce(t *testing.T) {
	for name, use := range map[string]func(talk) bool{
		"open": func(c talk) bool { return len(c.items()) == 3 },
		"export": func(c talk) bool {
			var file strings.Builder
			return c.Export(c.Context(), c.id, false, &file) == nil && strings.Contains(file.String(), `"hi"`)
		},
		"find": func(c talk) bool {
			found, _ := c.Find(c.Context(), c.id, "hello", 0)
			return len(found) == 1
		},
		"fork": func(c talk) bool {
			_, err := c.Fork(c.Context(), c.id, 1, "")
			return err == nil
		},
	} {
		story(t, func(r *rig) {
			c := r.inherit(olderChat("a", r.folder))
			files := filepath.Join(r.profile, "agent-session-journal")
			before := old.State(r, files)
			if !use(c) {
				r.Fatalf("%s did without the history", name)
			}
			r.restart()
			steerCopy(r.Host, func(int) { r.Error("the file is copied again") })
			c.wantHistory(olderGreeting...)
			c.wantStatus(chat.Idle, chat.Completed)
			if left, _ := os.ReadDir(filepath.Join(r.profile, "copying")); old.State(r, files) != before || len(left) > 0 {
				r.Fatalf("the file has changed, or %v is left", left)
			}
		})
	}
}

func TestWhatIsSentDuringTheCopyLandsBehindTheHistory(t *testing.T) {
	story(t, func(r *rig) {
		c := r.inherit(olderChat("a", r.folder))
		release := r.holdCopy()
		watch := r.Watch(c.id, latest)
		update, err := watch.Next(r.Context())
		if r.must(err); !update.Owed || update.Open[0].Cause.Reason != chat.ElectronCopying || update.Open[0].Cause.Facts.Count == 0 {
			r.Fatalf("the chat opens as %+v", update)
		}
		c.wantStatus(chat.Idle, "")
		c.send("next")
		c.send("and then")
		r.must(r.SaveDraft(r.Context(), c.id, typed("half")))
		r.wantProcesses(0, 0)
		r.workingChat().wantHistory("message accepted: first", "turn running")

		release()
		update, err = watch.Next(r.Context())
		draft, _ := r.Draft(r.Context(), c.id)
		if r.must(err); update.Owed || !update.Fresh || draft.Text != "half" || c.agent().launch.Resume != "session-a" {
			r.Fatalf("got %+v, the draft %q and the start %+v", update, draft.Text, c.agent().launch)
		}
		c.wantHistory(append(slices.Clone(olderGreeting), "message sent: next", "turn running")...)
		c.wantQueue(flowing, "and then")
	})
}

func TestCopyThatDiffersRefusesTheChatAndKeepsTheMessage(t *testing.T) {
	story(t, func(r *rig) {
		c := r.inherit(longOlderChat(r.folder))
		steerCopy(r.Host, func(items int) {
			if items == longOlderItems {
				old.Alter(r, filepath.Join(r.profile, journal.FileName), "UPDATE rows SET body=CAST('{}' AS BLOB) WHERE sequence=300")
			}
		})
		c.send("next")
		r.wantRefusal(r.Export(r.Context(), c.id, false, io.Discard), chat.ImportMismatch)
		watch := r.Watch(c.id, latest)
		update, err := watch.Next(r.Context())
		if r.must(err); !update.Owed || len(update.Page.Items) != 1 || describe(update.Page.Items[0]) != "message not_sent: next (importMismatch)" {
			r.Fatalf("the chat opens as %+v", update.Page)
		}
		_, err = watch.Next(r.Context())
		r.wantRefusal(err, chat.ImportMismatch)
		r.wantProcesses(0, 0)
		r.wantOlder(r.DeleteOlderFiles(r.Context()))(0, 1, 0)

		steerCopy(r.Host, func(int) {})
		r.must(r.Retry(r.Context(), c.id, update.Page.Items[0].Position))
		c.wantHeard("next")
		if got := len(c.items()); got != longOlderItems+2 {
			r.Fatalf("the history has %d items", got)
		}
	})
}

func TestOlderFilesWithoutTablesOrRecordsOrSense(t *testing.T) {
	story(t, func(r *rig) {
		empty, unrecorded, garbled, gone := olderChat("empty", r.folder), olderChat("unrecorded", r.folder), olderChat("garbled", r.folder), olderChat("gone", r.folder)
		unrecorded.Rows = slices.Insert(unrecorded.Rows, 0, `{"kind":"epoch","providerHandle":{"threadId":"thread"}}`)
		r.crash(func() {
			old.PerChat(r, r.profile, empty, unrecorded, garbled, gone)
			old.Records(r, r.profile, empty, garbled, gone)
			r.must(os.WriteFile(empty.File(r.profile), nil, 0o600))
			r.must(os.WriteFile(garbled.File(r.profile), []byte(strings.Repeat("no database ", 99)), 0o600))
		})
		r.must(os.Remove(gone.File(r.profile)))
		r.talkOf(empty).wantHistory()
		r.talkOf(unrecorded).wantHistory(olderGreeting...)
		r.wantRefusal(r.Export(r.Context(), r.talkOf(garbled).id, false, io.Discard), chat.ElectronUnreadable)
		r.wantRefusal(r.Export(r.Context(), r.talkOf(gone).id, false, io.Discard), chat.ElectronFileGone)
		r.restart()
		if got := r.talkOf(unrecorded).summary(); len(r.list().Changed) != 4 || got.Name != "hello" || got.Agent != "codex" || got.Session != "thread" {
			r.Fatalf("%d chats are listed, and the one without a record is %+v", len(r.list().Changed), got)
		}
	})
}

func TestOnlyVerifiedFilesAreDeletedAndNoChatComesBack(t *testing.T) {
	story(t, func(r *rig) {
		chats := map[string]old.Chat{}
		var all []old.Chat
		for _, name := range []string{"plain", "touched", "deleted", "changed", "queued", "unused", "deleted unused"} {
			chats[name] = olderChat(name, r.folder)
			all = append(all, chats[name])
		}
		r.inherit(all...)
		old.Alter(r, chats["queued"].File(r.profile), "CREATE TABLE queued_messages AS SELECT 'later'")
		for _, c := range all[:5] {
			r.talkOf(c).items()
		}
		r.must(r.Delete(r.Context(), r.talkOf(chats["deleted"]).id))
		r.must(r.Delete(r.Context(), r.talkOf(chats["deleted unused"]).id))
		old.Alter(r, chats["touched"].File(r.profile), "CREATE TABLE queued_messages (x)")
		db := old.Open(r, chats["changed"].File(r.profile))
		chats["changed"].Append(r, db, 7, old.Submission("2", "more"))
		r.must(db.Close())

		r.restart()
		r.talkOf(chats["changed"]).wantHistory(append(slices.Clone(olderGreeting), "note completed (importChanged)")...)
		r.wantOlder(r.OlderFiles(r.Context()))(3, 2, 2)
		r.wantOlder(r.DeleteOlderFiles(r.Context()))(3, 2, 2)
		for i, c := range all {
			if _, err := os.Stat(filepath.Dir(c.File(r.profile))); os.IsNotExist(err) != (i < 3) {
				r.Errorf("the file of %q: %v", c.Name, err)
			}
		}
		r.restart()
		r.talkOf(chats["touched"]).wantHistory(olderGreeting...)
		r.talkOf(chats["changed"]).wantHistory(append(slices.Clone(olderGreeting), "note completed (importChanged)")...)
		r.talkOf(chats["queued"]).wantHistory(append(slices.Clone(olderGreeting), "note completed (electronQueueLeft)")...)
		if list, err := r.List(r.Context(), true); len(list) != 5 {
			r.Fatalf("the list is %+v, %v", list, err)
		}
	})
}

func TestOneFolderServesAWholeWorkspace(t *testing.T) {
	story(t, func(r *rig) {
		first, second, later, imported := olderChat("first", "?"), olderChat("second", "?"), olderChat("later", "?"), olderChat("imported", "?")
		other := olderChat("other", "elsewhere")
		c := r.inherit(first, second, other)
		c.send("next")
		c.wantHistory(append(slices.Clone(olderGreeting), "message not_sent: next (folderMissing)")...)
		r.must(r.Move(r.Context(), c.id, r.folder))

		r.inherit(later)
		elsewhere := filepath.Join(r.folder, "electron")
		r.must(old.Shared(r, elsewhere, 4, imported).Close())
		job, err := r.Import(r.Context(), elsewhere, "")
		for err == nil && job.State == chat.Running {
			job, err = r.ImportProgress(r.Context(), job.ID)
		}
		r.must(err)
		for _, summary := range r.list().Changed {
			if (summary.Dir == r.folder) == (summary.Name == "other") || len(r.list().Changed) != 5 {
				r.Errorf("%q runs in %q", summary.Name, summary.Dir)
			}
		}
	})
}

func TestElectronOrcasOwnProfileIsRefusedByName(t *testing.T) {
	story(t, func(r *rig) {
		r.crash(func() { r.profile = filepath.Join(r.profile, "electron") })
		var before string
		r.crash(func() {
			r.must(old.Shared(r, r.profile, 4, olderChat("a", r.folder)).Close())
			before = old.State(r, old.SharedFile(r.profile))
		})
		r.wantTrouble(chat.JournalIsElectrons)
		_, err := r.Recover(r.Context())
		if r.wantRefusal(err, chat.JournalIsElectrons); old.State(r, old.SharedFile(r.profile)) != before {
			r.Fatal("the database was changed")
		}
	})
}
