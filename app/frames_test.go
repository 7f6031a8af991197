package app

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestPostsShareOnePendingCallAndKeepTheirOrder(t *testing.T) {
	var pending []func()
	f := newFrames(func(drain func()) { pending = append(pending, drain) })
	var ran []int
	for i := range 247 {
		f.post(func() { ran = append(ran, i) })
	}
	if len(pending) != 1 {
		t.Fatalf("%d calls are pending", len(pending))
	}
	pending[0]()
	f.post(func() { t.Error("work ran after the window had gone") })
	f.stop()
	pending[1]()
	if len(ran) != 247 || !slices.IsSorted(ran) {
		t.Errorf("ran %v", ran)
	}
}

func TestBusyFeedIsDrawnOnceAFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, drawn := newFrames(func(drain func()) { drain() }), 0
		for began := time.Now(); time.Since(began) < 60*frameTime; {
			f.await(t.Context(), func() { drawn++ })
		}
		if drawn != 60 {
			t.Errorf("drawn %d times in 60 frames", drawn)
		}
	})
}

func TestUpdateOfAnEndedWatchIsDropped(t *testing.T) {
	ctx, end := context.WithCancel(t.Context())
	f := newFrames(func(drain func()) {
		end() // the user switches chats while the update waits
		drain()
	})
	f.await(ctx, func() { t.Error("the last chat's update reached the pane") })
}
