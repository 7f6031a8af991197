package api

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
)

func TestStatusWatchOutlivesItsHost(t *testing.T) {
	r := newRig(t)
	kept, empty := r.chat("say hello"), r.chat()
	watch := r.client.WatchStatuses()
	if first, err := watch.Next(r.ctx); len(first.Changed) != 2 {
		t.Fatalf("got %+v and %v", first, err)
	}
	r.quit()
	_, err := watch.Next(r.ctx)
	r.wantRefusal(err, chat.HostAbsent)

	r.serve(Options{})
	next, err := watch.Next(r.ctx)
	if len(next.Changed) != 1 || next.Changed[0].ID != kept || !slices.Equal(next.Removed, []chat.ID{empty}) {
		t.Errorf("got %+v and %v", next, err)
	}
}

func TestHistoryWatchOutlivesItsHostWithNoGapOrRepeat(t *testing.T) {
	r := newRig(t)
	id := r.chat("stream 1000")
	var held chat.History
	watch := r.client.Watch(id, everything)
	r.follow(watch, &held, func(item chat.Item) bool { return item.Kind == chat.KindReply })
	r.quit()
	r.serve(Options{})
	r.must(r.client.Send(r.ctx, id, "", chat.Content{Text: "say again"}))
	r.follow(watch, &held, func(item chat.Item) bool { return item.Turn != nil && item.Turn.Verdict == chat.Completed })

	_, fresh := r.await(id, chat.KindTurn, chat.Done)
	if diff := cmp.Diff(fresh.Items(), held.Items()); diff != "" {
		t.Error(diff)
	}
}

func TestWaitingWatchEndsWithItsContextAPageOrTheHost(t *testing.T) {
	r := newRig(t)
	id := r.chat("say hello")
	_, history := r.await(id, chat.KindTurn, chat.Done)
	watch := &Watch{client: r.client, id: id, point: history.Point()}

	brief, cancel := context.WithTimeout(r.ctx, 20*time.Millisecond)
	defer cancel()
	if _, err := watch.Next(brief); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no news: %v", err)
	}

	time.AfterFunc(20*time.Millisecond, func() { watch.Load(chat.Range{After: 1}) })
	if update, err := watch.Next(r.ctx); err != nil || update.Page == nil || update.Page.Items[0].Text != "say hello" {
		t.Errorf("with a page: %+v and %v", update, err)
	}

	time.AfterFunc(20*time.Millisecond, r.quit)
	_, err := watch.Next(r.ctx)
	if got := chat.RefusalOf(err); got == nil || !slices.Contains([]chat.Reason{chat.HostClosed, chat.HostAbsent, chat.HostLost}, got.Reason) {
		t.Errorf("at the host's end: %v", err)
	}
}
