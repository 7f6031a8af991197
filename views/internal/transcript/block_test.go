package transcript

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"orca/chat"
)

func answered(kind chat.Kind, effect chat.Effect, answer chat.Answer) chat.Item {
	return chat.Item{
		Kind: kind, State: chat.Answered, Tool: &chat.Tool{Action: chat.Run, Subject: "make"},
		Card: &chat.Card{Choices: []chat.Choice{{ID: "c", Effect: effect}}, Answer: &answer},
	}
}

func TestEveryKindAndStateSaysWhatItIs(t *testing.T) {
	exited := in(chat.Errored, tool(chat.Run, "make", "\x1b[31mboom\x1b[m\n"))
	exited.Tool.ExitCode = new(2)
	edit := tool(chat.Edit, "/project/a.go", "no match")
	edit.Tool.Changes = []chat.Change{{Path: "/project/a.go", Patch: "@@ -7 +7 @@\n-old\n+new\n", Added: 1, Removed: 1}}
	delegated := tool(chat.Run, "make", "")
	delegated.Tool.Subagent = "Tidy"
	passing := answered(chat.KindApproval, chat.AllowAlways, chat.Answer{Choice: "c"})
	passing.Card.Choices[0].Reach = chat.ThisProcess
	failed := turn(chat.Failed, 3*time.Second)
	failed.Cause = chat.Refuse(chat.AgentError, chat.Facts{Detail: "it broke"})
	owed := chat.Refuse(chat.ExitUnverified, chat.Facts{})
	compacted := chat.Refuse(chat.Compacted, chat.Facts{Agent: "Codex"})
	question := answered(chat.KindQuestion, "", chat.Answer{Replies: [][]string{{"Red", "Blue"}}})

	r := newRig(t)
	for i, c := range []struct {
		item chat.Item
		want string
	}{
		{message("2. yes <rules>x</rules> **List<T>**"), "2. yes <rules>x</rules> **List<T>**"},
		{in(chat.Queued, message("next")), "next | Queued"},
		{reply("2. yes <b>"), "yes <b> | 2."},
		{chat.Item{Kind: chat.KindReasoning, State: chat.Running, Text: "hm"}, "Thinking… | hm"},
		{tool(chat.Read, "/project/src/a.go", ""), "Read  src/a.go"},
		{tool(chat.Read, "/project2/a.go", ""), "Read  /project2/a.go"},
		{in(chat.Errored, tool(chat.Read, "a", "no such file")), "Failed | Read  a | no such file"},
		{in(chat.Denied, tool(chat.Fetch, "http://x.test", "")), "Denied | Fetch  http://x.test"},
		{in(chat.Cancelled, tool(chat.Run, "make", "")), "Cancelled | make"},
		{in(chat.Running, tool(chat.Run, "make", "so far")), "Running | make | so far"},
		{delegated, "Tidy  make"},
		{exited, "Exit code 2 | make | boom"},
		{edit, "+1  −1 | a.go | old | - | 7 | new | + | 7"},
		{in(chat.Running, edit), "Running | a.go"},
		{in(chat.Errored, edit), "Failed | a.go | no match"},
		{in(chat.Pending, answered(chat.KindApproval, chat.Allow, chat.Answer{})), ""},
		{answered(chat.KindApproval, chat.Allow, chat.Answer{Choice: "c"}), "Allowed  make"},
		{passing, "Allowed until the agent restarts  make"},
		{answered(chat.KindApproval, chat.Deny, chat.Answer{Choice: "c", Reason: "not now"}), "Denied  make  ·  not now"},
		{in(chat.Cancelled, answered(chat.KindApproval, chat.Allow, chat.Answer{})), "Closed without an answer  make"},
		{answered(chat.KindPlan, chat.AllowEdits, chat.Answer{Choice: "c"}), "Plan approved, edits allowed"},
		{answered(chat.KindPlan, chat.Deny, chat.Answer{Choice: "c", Reason: "smaller"}), "Plan not approved  ·  smaller"},
		{chat.Item{Kind: chat.KindNote, State: chat.Done, Cause: compacted}, r.view.kit.Words.Refusal(compacted)},
		{question, "Answered  Red, Blue"},
		{chat.Item{Kind: chat.KindChecklist, State: chat.Done, Steps: []chat.Step{{Text: "a", State: chat.Done}, {Text: "b"}}}, "1 of 2 done | Checklist | a | b"},
		{chat.Item{Kind: chat.KindSubagent, State: chat.Running, Title: "Look", Text: "one\ntwo"}, "Running | Subagent  Look | two"},
		{chat.Item{Kind: chat.KindTask, State: chat.Done, Title: "Serve", Text: "bye"}, "Done | Background task  Serve"},
		{turn(chat.Completed, 41*time.Second, chat.Change{Path: "/project/a.go", Added: 3}), "Worked for 41s · 1 file changed | a.go   +3  −0"},
		{turn(chat.Interrupted, 3*time.Minute), "Interrupted after 3m"},
		{turn(chat.Unconfirmed, time.Minute), "Couldn’t confirm how this ended"},
		{chat.Item{Kind: chat.KindNote, State: chat.Done, Cause: owed}, r.view.kit.Words.Text("reason.previousExitUnverifiable")},
		{failed, "Failed after 3s | " + r.view.kit.Words.Refusal(failed.Cause) + " | it broke"},
		{chat.Item{Kind: chat.KindNote, State: chat.Done, Cause: failed.Cause}, r.view.kit.Words.Refusal(failed.Cause) + " | it broke"},
		{chat.Item{Kind: chat.KindUnreadable}, "This part of the history can’t be read. The rest is not affected."},
		{chat.Item{Kind: "hologram"}, "Update Orca to see this item (hologram)"},
	} {
		c.item.Position = 1
		r.all = []chat.Item{c.item}
		r.open(chat.ID(fmt.Sprint(i)), Place{})
		if got := r.Texts(); got != c.want {
			t.Errorf("%s, %s:\n got %s\nwant %s", c.item.Kind, c.item.State, got, c.want)
		}
	}
}

func TestAnItemWithNoDetailsStillHasARow(t *testing.T) {
	r := newRig(t)
	for _, kind := range []chat.Kind{
		chat.KindMessage, chat.KindReply, chat.KindReasoning, chat.KindTool, chat.KindApproval, chat.KindQuestion,
		chat.KindPlan, chat.KindChecklist, chat.KindSubagent, chat.KindTask, chat.KindNote, chat.KindTurn,
	} {
		for _, state := range []chat.State{chat.Done, chat.Answered, chat.Errored, chat.NotSent, "new"} {
			item := r.put(chat.Item{Kind: kind, State: state})
			r.view.flip(&item)()
			if r.view.ToEnd(); r.view.built[item.Position] == nil {
				t.Errorf("%s, %s has no block", kind, state)
			}
		}
	}
}

func TestTheStatusLineFollowsTheStatusAndNotTheHistory(t *testing.T) {
	r := newRig(t, message("go"), in(chat.Running, turn("", 0)), in(chat.Queued, message("next")), in(chat.Running, tool(chat.Run, "make", "")))
	r.status("")
	r.WantNo("Working…", "Running")
	r.status(chat.Working)
	r.Want("Running | make | Working… | next | Queued")
	r.status(chat.Waiting)
	r.Want("Waiting for your answer")
	r.view.SetStatus(chat.Summary{Status: chat.Working, Stopping: true})
	r.Want("Stopping…")
}

func TestAnUndeliveredMessageOffersTheWaysOn(t *testing.T) {
	r := newRig(t, in(chat.Unknown, message("hello")))
	var did []string
	note := func(what string) func(chat.Position) {
		return func(position chat.Position) { did = append(did, fmt.Sprint(what, position)) }
	}
	r.view.OnRetry, r.view.OnStartAfresh, r.view.OnPickFolder = note("retry"), note("afresh"), note("folder")
	r.view.OnEdit = func(content chat.Content) { did = append(did, content.Text) }
	r.Want("Delivery not confirmed")
	r.Click("Retry")
	r.Click("Edit")

	item := in(chat.NotSent, r.all[0])
	item.Cause = chat.Refuse(chat.SessionLost, chat.Facts{Detail: "no such session"})
	r.put(item)
	r.Want("Not sent", "no such session")
	r.Click("Start a fresh session")
	item.Cause = chat.Refuse(chat.FolderMissing, chat.Facts{Path: "/project"})
	r.put(item)
	r.Click("Pick another folder")
	if want := []string{"retry1", "hello", "afresh1", "folder1"}; !slices.Equal(did, want) {
		t.Errorf("got %q, want %q", did, want)
	}
}

func TestAnEditOpensItsFileAtTheChange(t *testing.T) {
	edit := tool(chat.Edit, "", "")
	edit.Tool.Changes = []chat.Change{{Path: "/project/a.go", Patch: "@@ -7 +9 @@\n+new\n"}}
	r := newRig(t, edit)
	var got string
	r.view.OnOpenPath = func(path string, line int) { got = fmt.Sprint(path, ":", line) }
	if r.Click("a.go"); got != "/project/a.go:9" {
		t.Errorf("opened %q", got)
	}
}
