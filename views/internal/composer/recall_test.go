package composer

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func rigWithMessages(t *testing.T) *rig {
	r := newRig(t)
	r.composer.Remember(chat.Update{Page: &chat.Page{Items: []chat.Item{
		{Position: 3, Kind: chat.KindMessage, Text: "two\nlines"},
		{Position: 2, Kind: chat.KindMail, Text: "not the user's"},
		{Position: 4, Kind: chat.KindReply, Text: "a reply"},
	}}})
	r.composer.Remember(chat.Update{
		Rows: []chat.Row{{Position: 5, Item: &chat.Item{Kind: chat.KindMessage, Text: "two\nlines"}}},
		Page: &chat.Page{Items: []chat.Item{{Position: 1, Kind: chat.KindMessage, Text: "oldest"}}},
	})
	return r
}

func TestUpInAnEmptyBoxWalksThroughEarlierMessages(t *testing.T) {
	r := rigWithMessages(t)
	for _, want := range []string{"two\nlines", "oldest", "oldest"} {
		r.Press(fyne.KeyUp)
		r.wantDraft(want)
	}
	for _, want := range []string{"two\nlines", "", ""} {
		r.Press(fyne.KeyDown)
		r.wantDraft(want)
	}
}

func TestUpNeverReplacesWhatTheUserTyped(t *testing.T) {
	r := rigWithMessages(t)
	r.Press(fyne.KeyUp)
	r.Type("!")
	r.Press(fyne.KeyUp)
	r.Press(fyne.KeyUp)
	r.wantDraft("two\nlines!")
}

func TestUpRecallsNothingOfAnotherChat(t *testing.T) {
	r := rigWithMessages(t)
	r.composer.Open(summary("two", chat.Idle), chat.Content{})
	r.Press(fyne.KeyUp)
	r.wantDraft("")
}
