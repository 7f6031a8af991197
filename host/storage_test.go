package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/host/internal/saved"
	"orca/internal/agent"
	"orca/journal"
)

func TestEventsAreKeptWhileStorageFails(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.failWrites(true)
		c.agent().do(agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "kept"})
		c.agent().finish(chat.Completed)
		r.wantRefusal(r.Send(r.Context(), c.id, "x", typed("refused")), chat.CannotSave)
		r.pass(5 * storageRetry)
		c.wantHistory("message accepted: first", "turn running")
		r.wantTrouble(chat.CannotSave)

		r.failWrites(false)
		r.pass(storageRetry)
		c.wantHistory("message accepted: first", "reply completed: kept", "turn completed")
		r.wantTrouble("")
	})
}

func TestStopEndsTheAgentWhileStorageFails(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.failWrites(true)
		c.stop()
		if !c.summary().Stopping {
			r.Error("the chat doesn't read as stopping")
		}
		r.pass(interruptLimit)
		r.wantProcesses(1, 0)
		c.wantStatus("", "")

		r.failWrites(false)
		r.pass(storageRetry)
		c.wantStatus(chat.Idle, chat.Stopped)
	})
}

func TestOnlyARealWriteClearsAFailure(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.failWrites(true)
		r.wantRefusal(r.Send(r.Context(), c.id, "", typed("hello")), chat.CannotSave)
		log := r.file(journal.FileName + "-wal")
		r.failWrites(false)
		r.pass(storageRetry)
		if r.wantTrouble(""); r.file(journal.FileName+"-wal") == log {
			r.Error("nothing was written")
		}
	})
}

func TestRefusedSendKeepsItsDraftAndItsClientID(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.must(r.SaveDraft(r.Context(), c.id, typed("hello")))
		r.failWrites(true)
		r.wantRefusal(r.Send(r.Context(), c.id, "key", typed("hello")), chat.CannotSave)
		r.crash(func() {})
		if draft, err := r.Draft(r.Context(), c.id); draft.Text != "hello" || err != nil {
			r.Errorf("the draft is %+v, %v", draft, err)
		}

		r.must(r.Send(r.Context(), c.id, "key", typed("hello")))
		c.wantHeard("hello")
	})
}

func TestDamagedJournalIsNamedOnceAndLeftAlone(t *testing.T) {
	story(t, func(r *rig) {
		working, c := r.workingChat(), restingChat(r)
		var sound string
		r.crash(func() {
			logbook.take()
			sound = r.file(journal.FileName)
			r.writeFile(journal.FileName, strings.Repeat("not a database. ", 100))
		})

		r.wantUnchanged(func() {
			r.wantTrouble(chat.JournalCorrupt)
			if got := c.summary(); got.Name != "first" || got.Dir != r.folder || got.Verdict != chat.Completed {
				r.Errorf("summary is %+v", got)
			}
			working.wantStatus("", "")
			_, err := readAll(r.Context(), r.Front, c.id)
			r.wantRefusal(err, chat.JournalCorrupt)
			_, err = r.List(r.Context(), false)
			r.wantRefusal(err, chat.JournalCorrupt)
			r.wantRefusal(r.Send(r.Context(), c.id, "", typed("hello")), chat.JournalCorrupt)
			if logged := strings.Count(logbook.take(), "journal unusable"); logged != 1 {
				r.Errorf("logged %d times", logged)
			}
			r.restart()
		}, journal.FileName, saved.FileName)

		r.writeFile(journal.FileName, sound)
		c.wantHistory("message accepted: first", "turn completed")
		r.wantTrouble("")
		working.wantStatus(chat.Idle, chat.Interrupted)
	})
}

func TestRecoverKeepsWhatCanBeReadAndGoesOn(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		r.must(r.Close())
		whole := r.file(journal.FileName)
		r.writeFile(journal.FileName, whole[:len(whole)-4096]) // its last page
		r.launch()
		r.wantTrouble(chat.JournalCorrupt)

		recovered, err := r.Recover(r.Context())
		r.must(err)
		if recovered.Chats != 1 || recovered.Items != 2 {
			r.Errorf("recovered %+v", recovered)
		}
		r.wantTrouble("")
		c.send("next")
		c.wantHistory("message accepted: first", "turn completed", "message sent: next", "turn running")
	})
}

func TestRecoverLeavesASoundJournalAndItsReadersAlone(t *testing.T) {
	story(t, func(r *rig) {
		r.workingChat()
		before := r.storage.current
		_, err := r.Recover(r.Context())
		r.wantRefusal(err, chat.NothingToRecover)
		if r.storage.current != before {
			r.Error("the journal was closed")
		}
	})
}

func TestUnavailableJournalClearsByItself(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		path := filepath.Join(r.profile, journal.FileName)
		r.crash(func() {
			r.must(os.Rename(path, path+".away"))
			r.must(os.Mkdir(path, 0o700))
		})
		r.wantTrouble(chat.JournalUnavailable)
		r.wantRefusal(r.Send(r.Context(), c.id, "", typed("hello")), chat.JournalUnavailable)

		r.must(os.Remove(path))
		r.must(os.Rename(path+".away", path))
		r.pass(storageRetry)
		r.wantTrouble("")
		c.send("hello")
		c.wantHeard("hello")
	})
}

func TestNewerJournalIsReadAndRefusesEveryCommand(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		followUp := c.followUp(0)
		r.crash(func() {
			c.agent().exit()
			r.tamper("PRAGMA user_version=999")
		})

		r.wantUnchanged(func() {
			r.wantTrouble(chat.JournalNewer)
			c.wantHistory("message accepted: first", "turn interrupted")
			c.wantStatus(chat.Idle, chat.Interrupted)
			ctx := r.Context()
			for _, err := range []error{
				r.Send(ctx, c.id, "", typed("hello")), r.Stop(ctx, c.id), r.Resume(ctx, c.id), r.Steer(ctx, c.id, followUp),
				r.EditFollowUp(ctx, c.id, followUp, typed("B")), r.DeleteFollowUp(ctx, c.id, followUp), r.Delete(ctx, c.id),
			} {
				r.wantRefusal(err, chat.JournalNewer)
			}
			_, err := r.Recover(ctx)
			r.wantRefusal(err, chat.JournalNewer)
			r.restart()
		}, journal.FileName, saved.FileName)
	})
}
