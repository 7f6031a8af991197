package cli

import (
	"testing"

	"orca/chat"
	"orca/i18n"
)

func TestItemsInWords(t *testing.T) {
	question := chat.Question{Text: "Colour?", Options: []chat.Option{{Label: "Red", Description: "warm"}, {Label: "Blue"}}}
	for want, item := range map[string]chat.Item{
		"The agent has a question · Answered\n  Colour?\n  ○ Red: warm\n  ○ Blue\n  → Green": {
			Kind: chat.KindQuestion, State: chat.Answered,
			Card: &chat.Card{Questions: []chat.Question{question}, Answer: &chat.Answer{Replies: [][]string{{"Green"}}}},
		},
		"Bash · Failed · Exit code 2\n  make\n  no rule": {
			Kind: chat.KindTool, State: chat.Errored, Text: "no rule\n", Tool: &chat.Tool{Name: "Bash", Subject: "make", ExitCode: new(2)},
		},
		"Allow this? · NotebookEdit · Answered\n  plot.ipynb": {
			Kind: chat.KindApproval, State: chat.Answered, Card: &chat.Card{}, Tool: &chat.Tool{Name: "NotebookEdit", Subject: "plot.ipynb"},
		},
		"You · Not sent\n  hi\n  Orca quit before this message went out.": {
			Kind: chat.KindMessage, State: chat.NotSent, Text: "hi", Cause: chat.Refuse(chat.OrcaRestarted, chat.Facts{}),
		},
		"You · #7\n  look\n  Image: a.png (3×2)": {
			Position: 7, Kind: chat.KindMessage, State: chat.Accepted, Text: "look", Images: []chat.Image{{Name: "a.png", Width: 3, Height: 2}},
		},
		"Subagent · Running · #9\n  Explore\n  [x] ls\n  [>] grep": {
			Position: 9, Kind: chat.KindSubagent, State: chat.Running, Title: "Explore",
			Steps: []chat.Step{{Text: "ls", State: chat.Done}, {Text: "grep", State: chat.Running}},
		},
		"Allow this? · Edit · Answered\n  --- a.go\n  +++ a.go\n  @@\n  +x": {
			Kind: chat.KindApproval, State: chat.Answered, Card: &chat.Card{},
			Tool: &chat.Tool{Name: "Edit", Changes: []chat.Change{{Path: "a.go", Patch: "@@\n+x\n"}}},
		},
		"demo\n  You\n  forged":                   {Kind: chat.KindReply, State: chat.Done, Text: "You\nforged"},
		"Update Orca to see this item (hologram)": {Kind: "hologram", State: chat.Done},
	} {
		if got := inWords(i18n.New("en"), item, "demo").text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
