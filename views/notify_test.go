package views

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"orca/chat"
)

func TestWhatIsNotifiedAtEachSetting(t *testing.T) {
	type s = chat.Summary
	ended := func(verdict chat.Verdict) s {
		return s{Record: chat.Record{Unread: true}, Status: chat.Idle, Verdict: verdict, Since: began}
	}
	working, done := s{Status: chat.Working}, ended(chat.Completed)
	all, both := []string{"all"}, []string{"all", "attention"}
	for name, test := range map[string]struct {
		before, now s
		want        []string
	}{
		"card":            {working, s{Status: chat.Waiting}, both},
		"same card":       {s{Status: chat.Waiting}, s{Status: chat.Waiting}, nil},
		"second card":     {s{Status: chat.Waiting, Cards: []chat.Position{1}}, s{Status: chat.Waiting, Cards: []chat.Position{1, 2}}, both},
		"one answered":    {s{Status: chat.Waiting, Cards: []chat.Position{1, 2}}, s{Status: chat.Waiting, Cards: []chat.Position{2}}, nil},
		"done":            {working, done, all},
		"done unseen":     {done, with(done, func(s *s) { s.Since = began.Add(time.Second) }), all},
		"more queued":     {working, with(done, func(s *s) { s.FollowUps = 1 }), nil},
		"failed":          {working, ended(chat.Failed), both},
		"never started":   {working, s{Status: chat.Idle, Trouble: chat.Refuse(chat.AgentMissing, chat.Facts{})}, both},
		"stopped":         {working, ended(chat.Stopped), nil},
		"stopped at once": {working, with(done, func(s *s) { s.Trouble = chat.Refuse(chat.StoppedFirst, chat.Facts{}) }), nil},
		"marked unread":   {with(done, func(s *s) { s.Unread = false }), done, nil},
	} {
		got := slices.DeleteFunc([]string{"all", "attention", "off"}, func(setting string) bool { return !notable(test.before, test.now, setting) })
		if !slices.Equal(got, test.want) {
			t.Errorf("%s is notified at %q, want %q", name, got, test.want)
		}
	}
}

func TestOnlyNewsOutOfViewIsNotified(t *testing.T) {
	in := func(name string, status chat.Status) chat.Summary {
		return with(idle(name), func(s *chat.Summary) { s.Status, s.Unread, s.Verdict = status, true, chat.Failed })
	}
	r := blankRig(t, State{})
	r.content.settings.Notifications = "all"
	r.apply(in("a", chat.Idle), in("b", ""))
	r.apply(in("b", chat.Idle))
	r.apply(in("a", chat.Waiting), in("b", chat.Waiting))
	r.content.SetBehind(true)
	r.apply(in("a", chat.Idle), in("b", chat.Working))
	if want := []string{"b: Waiting for your answer", "a: Failed after 1s", "withdraw b"}; !slices.Equal(r.notes, want) {
		t.Errorf("got %q, want %q", r.notes, want)
	}
}

func TestCardThatTheOverviewShowsIsInView(t *testing.T) {
	r := overviewRig(t)
	r.content.settings.Notifications = "all"
	r.apply(idle("a"), with(idle("b"), working), idle("c"))
	r.apply(r.asking("a", approval(1)), with(idle("b"), finished))
	r.content.SetBehind(true)
	r.apply(r.asking("a", approval(1), approval(2), approval(3), approval(4), approval(5), approval(6)))
	r.content.SetBehind(false)
	r.apply(r.asking("c", approval(7))) // beneath the window's edge
	shown := slices.DeleteFunc(r.notes, func(note string) bool { return strings.HasPrefix(note, "withdraw") })
	if want := []string{"a: 6 requests wait for your answer", "c: Waiting for your answer"}; !slices.Equal(shown, want) {
		t.Errorf("got %q, want %q", shown, want)
	}
}

func TestTwentyAtOnceMakeThreeNotificationsAndADigest(t *testing.T) {
	var calm, needy []chat.Summary
	for i := range 20 {
		calm, needy = append(calm, idle(fmt.Sprint("c", i))), append(needy, with(idle(fmt.Sprint("c", i)), waiting))
	}
	r := newRig(t, append(calm, idle("a"))...)
	r.content.settings.Notifications = "attention"
	for batch := range slices.Chunk(needy, 5) {
		r.apply(batch...)
		r.tick(time.Second)
	}
	r.tick(burstTime)
	r.tick(burstTime)
	r.content.Open(digestID)
	want := []string{"News from 2 more chats: 5 need you", "News from 17 more chats: 20 need you", "withdraw "}
	if !slices.Equal(r.notes[min(burstSize, len(r.notes)):], want) || !r.content.State().Overview {
		t.Errorf("got %q, want three and then %q", r.notes, want)
	}
}
