package views

import (
	"strings"
	"testing"

	"orca/chat"
)

func TestATaskThatScrolledAwayIsFoundAndStopped(t *testing.T) {
	r := talkingRig(t, chat.Abilities{StopTask: true})
	task := chat.Item{Position: 6, Kind: chat.KindTask, State: chat.Running, Title: "Serve", Text: "listening\nready"}
	items := []chat.Item{task}
	for position := range chat.Position(60) {
		items = append(items, chat.Item{Position: 7 + position, Kind: chat.KindReply, State: chat.Done, Text: "more"})
	}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Fresh: true, Open: items[:1], Page: &chat.Page{To: chat.End, Items: items}})
	r.screen().WantNo("Serve")
	r.Click("1 task running")
	r.pick("Show “Serve”")
	r.screen().Want("Serve", "listening")
	r.screen().Click("Stop")
	r.run("Running subagents")
	r.pick("Stop “Serve”")
	r.wantAsked("stop task a 6", "stop task a 6")

	task.State = chat.Cancelled
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Rows: []chat.Row{{Sequence: 99, Position: 6, Item: &task}}})
	if r.screen().WantNo("Stop"); r.Says("task running") {
		t.Error("an ended task is still counted")
	}
}

func TestTheHeaderCountsAChecklistThatScrolledAway(t *testing.T) {
	r := talkingRig(t, chat.Abilities{})
	list := chat.Item{Position: 6, Kind: chat.KindChecklist, State: chat.Running, Steps: []chat.Step{
		{Text: "Find it", State: chat.Done}, {Text: "Fix it", State: chat.Running}, {Text: "Test it", State: chat.Pending},
	}}
	long := chat.Item{Position: 7, Kind: chat.KindReply, State: chat.Done, Text: strings.Repeat("more\n\n", 100)}
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Rows: []chat.Row{{Sequence: 6, Position: 6, Item: &list}, {Sequence: 7, Position: 7, Item: &long}}})
	r.screen().WantNo("Fix it")
	r.Click("1 of 3 done")
	r.screen().Want("Fix it")

	ended := list
	ended.State = chat.Done
	r.watcher.Updated(chat.Update{Point: chat.Point{Epoch: 1}, Rows: []chat.Row{{Sequence: 8, Position: 6, Item: &ended}}})
	if r.Says("1 of 3 done") {
		t.Error("the list of a finished turn is still counted")
	}
}
