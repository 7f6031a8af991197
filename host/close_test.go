package host

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/journal"
)

func TestCloseEndsTheAgentAndKeepsTheHistory(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.send("waiting")
		r.must(r.CloseChat(r.Context(), c.id))
		r.wantProcesses(1, 0)
		closed, err := r.Closed(r.Context())
		if err != nil || len(closed) != 1 || len(r.list().Changed) != 0 {
			r.Fatalf("closed: %v, %v; listed: %v", closed, err, r.list())
		}

		r.must(r.Reopen(r.Context(), c.id))
		c.wantHistory("message accepted: first", "turn stopped")
		c.wantQueue(paused, "waiting")
		c.wantStatus(chat.Idle, chat.Stopped)
	})
}

func TestAChatLeavesTheListBeforeItsHistoryIsDeleted(t *testing.T) {
	story(t, func(r *rig) {
		var commitsLeft atomic.Int32
		held, released := make(chan struct{}), make(chan struct{})
		parts := r.seams()
		parts.write = func(j *journal.Journal, id chat.ID, transitions ...journal.Transition) error {
			err := j.Write(id, transitions...)
			if commitsLeft.Add(-1) == 0 { // the delete that follows has to wait for the writer
				go func() {
					_ = j.Write(id, journal.Transition{func(*journal.Tx) error {
						close(held)
						<-released
						return nil
					}})
				}()
				<-held
			}
			return err
		}
		r.must(r.Close())
		r.face(open(r.profile, parts, nil))
		c := r.newChat()
		r.must(r.Rename(r.Context(), c.id, "Long"))
		synctest.Wait()
		commitsLeft.Store(2) // of closing it
		deleted := make(chan error)
		go func() { deleted <- r.Delete(r.Context(), c.id) }()
		<-held
		if synctest.Wait(); r.statuses.Get(c.id).Listed {
			r.Error("it is still listed")
		}
		close(released)
		r.must(<-deleted)
	})
}

func TestDeleteRemovesTheChatOnceItsAgentIsGone(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().refuseToExit()
		r.wantRefusal(r.Delete(r.Context(), c.id), chat.ExitUnverified)

		c.agent().exit()
		r.pass(exitPoll)
		r.must(r.Delete(r.Context(), c.id))
		_, err := readAll(r.Context(), r.Front, c.id)
		r.wantRefusal(err, chat.ChatNotFound)
		r.wantRefusal(r.Reopen(r.Context(), c.id), chat.ChatNotFound)
	})
}
