package status

import (
	"testing"

	"orca/chat"
)

func TestOldestCardOutranksRunningWork(t *testing.T) {
	question := func(text string) chat.Item {
		return chat.Item{Kind: chat.KindQuestion, State: chat.Pending, Card: &chat.Card{Questions: []chat.Question{{Text: text}}}}
	}
	tool := chat.Item{Kind: chat.KindTool, State: chat.Running, Tool: &chat.Tool{Action: chat.Run, Subject: "make"}}
	open := []chat.Item{{Kind: chat.KindTurn, State: chat.Running}, tool}
	if got := Summarize(chat.Summary{}, open, nil); got.Status != chat.Working || got.Doing.Subject != "make" {
		t.Errorf("%s: %+v", got.Status, got.Doing)
	}
	open = append(open, question("Which?"), tool, question("And?"))
	if got := Summarize(chat.Summary{}, open, nil); got.Status != chat.Waiting || got.Doing.Subject != "Which?" {
		t.Errorf("%s: %+v", got.Status, got.Doing)
	}
}
