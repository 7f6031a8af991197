package views

import (
	"slices"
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
