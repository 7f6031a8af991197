package app

import (
	"context"
	"testing"
	"testing/synctest"

	"orca/chat"
	"orca/internal/hosting"
)

// slowForks is a host whose forks last until copied is closed.
type slowForks struct {
	hosting.Front
	copied chan struct{}
}

func (h slowForks) Fork(context.Context, chat.ID, chat.Position, string) (chat.Record, error) {
	<-h.copied
	return chat.Record{}, nil
}

func TestAForkHoldsUpNoLaterCommandOfItsChat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := slowForks{copied: make(chan struct{})}
		d := &desktop{host: h, ui: newFrames(func(func()) {})}
		d.fork("a", chat.End, "", chat.Content{}, func(chat.Record, *chat.Refusal) {})
		stopped := false
		d.lanes.run("a", func() { stopped = true })
		if synctest.Wait(); !stopped {
			t.Error("the command waits for the copy")
		}
		close(h.copied)
		d.lanes.wait()
	})
}
