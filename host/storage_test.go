package host

import (
	"os"
	"path/filepath"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

func TestEventsAreKeptWhileStorageFails(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		r.failWrites(true)
		c.agent().do(agent.TextEnded{Key: "a", Kind: chat.KindReply, Whole: "kept"})
		c.agent().finish(chat.Completed)
		r.wantRefusal(r.Send(r.Context(), c.id, "x", "refused"), chat.CannotSave)
		r.pass(5 * storageRetry)
		c.wantHistory("message accepted: first", "turn running")
		if trouble := r.list().Trouble; trouble == nil || trouble.Reason != chat.CannotSave {
			r.Errorf("the trouble is %v", trouble)
		}

		r.failWrites(false)
		r.pass(storageRetry)
		c.wantHistory("message accepted: first", "reply completed: kept", "turn completed")
		if trouble := r.list().Trouble; trouble != nil {
			r.Errorf("the trouble is still %v", trouble)
		}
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

func TestDamagedJournalIsNamedAndLeftAlone(t *testing.T) {
	story(t, func(r *rig) {
		const damage = "this is not a database, and it is longer than the header of one would be, were it one at all, which it isn't"
		path := filepath.Join(r.profile, journal.FileName)
		r.crash(func() { r.must(os.WriteFile(path, []byte(damage), 0o600)) })

		if trouble := r.list().Trouble; trouble == nil || trouble.Reason != chat.JournalCorrupt {
			r.Errorf("the trouble is %v", trouble)
		}
		_, err := r.Create(r.Context(), puppetAgent, r.folder)
		r.wantRefusal(err, chat.JournalCorrupt)
		if kept, _ := os.ReadFile(path); string(kept) != damage {
			r.Error("the file was changed")
		}

		r.must(os.Remove(path))
		r.newChat().wantStatus(chat.Idle, "")
	})
}
