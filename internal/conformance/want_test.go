//go:build linux

package conformance

import (
	"os"
	"path/filepath"
	"slices"

	"orca/chat"
)

func (u *user) wantEnd(verdict chat.Verdict) {
	u.t.Helper()
	u.await("the turn to end", func() bool { return u.summary().Status == chat.Idle })
	if got := u.summary().Verdict; got != verdict {
		u.t.Fatalf("the verdict is %q, want %q:\n%s", got, verdict, u.describe())
	}
}

// wantReply checks the latest reply.
func (u *user) wantReply(text string) {
	u.t.Helper()
	if replies := u.all(chat.KindReply); len(replies) == 0 || replies[len(replies)-1].Text != text {
		u.t.Fatalf("the last reply isn't %q:\n%s", text, u.describe())
	}
}

// wantStory checks the texts of all messages and replies, with each turn's verdict in its place.
func (u *user) wantStory(want ...string) {
	u.t.Helper()
	var got []string
	for _, item := range u.items() {
		switch item.Kind {
		case chat.KindMessage, chat.KindReply:
			got = append(got, item.Text)
		case chat.KindTurn:
			got = append(got, string(item.Turn.Verdict))
		}
	}
	if !slices.Equal(got, want) {
		u.t.Fatalf("the story is %q, want %q:\n%s", got, want, u.describe())
	}
}

// The checks below look outside Orca, so a replay has nothing for them to see.

// wantRemembered checks that the model's latest request has each text.
func (u *user) wantRemembered(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		if u.model != nil && !u.model.Last().Mentions(text) {
			u.t.Errorf("the model wasn't told %q", text)
		}
	}
}

// wantUnknown checks that it has none of them.
func (u *user) wantUnknown(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		if u.model != nil && u.model.Last().Mentions(text) {
			u.t.Errorf("the model was told %q", text)
		}
	}
}

func (u *user) wantTouched(want bool) {
	u.t.Helper()
	if _, err := os.Stat(filepath.Join(u.dir, "made")); u.model != nil && (err == nil) != want {
		u.t.Errorf("the command's file exists: %t, want %t", err == nil, want)
	}
}

const nap = "sleep 600"

func (u *user) napping() bool { return slices.Contains(u.Survivors(0), nap) }

// awaitNap allows the command that ends in a nap, and waits for it to get there.
func (u *user) awaitNap() {
	u.t.Helper()
	u.answer(u.awaitItem(chat.KindApproval, chat.Pending), chat.Allow)
	u.awaitItem(chat.KindTool, chat.Running)
	u.await("the command to run", func() bool { return u.model == nil || u.napping() })
}
