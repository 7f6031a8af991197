package host

import (
	"testing"
	"testing/synctest"

	"orca/chat"
)

func TestListWithNoHostShowsTheQueueThatTheNextStartWillPause(t *testing.T) {
	story(t, func(r *rig) {
		c := queuedChat(r, "A")
		r.crash(func() {
			r.face(open(r.profile, r.seams(), chat.Refuse(chat.HostAbsent, chat.Facts{})))
			synctest.Wait()
			if got := c.summary(); got.FollowUps != 1 || !got.Paused {
				r.Errorf("summary is %+v", got)
			}
			r.must(r.Close())
		})
	})
}
