package sidebar

import (
	"testing"
	"time"

	"orca/chat"
	"orca/views/internal/describe"
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

func TestEachStateHasAShapeAndAWord(t *testing.T) {
	type s = chat.Summary
	tool := func(kind chat.Kind, action chat.Action, subject string) *chat.Doing {
		return &chat.Doing{Kind: kind, Action: action, Subject: subject}
	}
	r := newRig(t)
	limited, resets := chat.Refuse(chat.RateLimited, chat.Facts{}), time.Date(2999, 3, 4, 9, 30, 0, 0, time.Local)
	spent := []chat.Limit{{Used: 1, Resets: resets}, {Used: 0.4, Resets: resets.AddDate(0, 0, 5)}}
	apart := chat.Record{Worktree: &chat.Worktree{Branch: "prices"}}
	for _, c := range []struct {
		summary s
		mark    paint.Icon
		said    string
	}{
		{s{Verdict: chat.Failed, Preview: "Hello"}, "", "Hello"},
		{s{Status: chat.Working}, look.IconWorking, "Claude · Working"},
		{s{Status: chat.Working, Doing: tool(chat.KindTool, chat.Edit, "/src/money.go")}, look.IconWorking, "Claude · Editing money.go"},
		{s{Status: chat.Working, Record: apart}, look.IconWorking, "Claude · prices · Working"},
		{s{Status: chat.Idle, Preview: "Added.", Record: apart, Checkout: &chat.Checkout{Branch: "renamed"}}, look.IconIdle, "renamed · Added."},
		{s{Status: chat.Working, Active: noon.Add(-time.Hour), Stopping: true}, describe.IconStopped, "Stopping…"},
		{s{Status: chat.Waiting, Doing: tool(chat.KindApproval, chat.Run, "go test ./{{.X}}")}, look.IconWaiting, "Wants to run go test ./{{.X}}"},
		{s{Status: chat.Waiting, Doing: tool(chat.KindQuestion, "", "Which layout?")}, look.IconWaiting, "Which layout?"},
		{s{Status: chat.Waiting, Doing: tool(chat.KindPlan, "", "")}, look.IconWaiting, "Has a plan for you to review"},
		{s{Status: chat.Waiting, Active: noon.Add(-time.Hour)}, look.IconWaiting, "Waiting for your answer"},
		{s{Status: chat.Idle, Verdict: chat.Completed, Preview: "Added.", Record: chat.Record{Unread: true}}, look.IconDone, "Added."},
		{s{Status: chat.Idle, Verdict: chat.Completed, Preview: "Added."}, look.IconIdle, "Added."},
		{s{Status: chat.Idle, Verdict: chat.Completed, Doing: tool(chat.KindTask, "", "npm start")}, look.IconIdle, "In the background: npm start"},
		{s{Status: chat.Idle, Verdict: chat.Stopped, Doing: tool(chat.KindTask, "", "")}, describe.IconStopped, "Working in the background · Stopped after 1s"},
		{s{Status: chat.Idle, Trouble: limited, Record: chat.Record{Limits: spent}}, look.IconClock, "Usage limit resets on Mar 4, 9:30 AM"},
		{s{Status: chat.Idle, Trouble: limited, Record: chat.Record{Later: &chat.Later{At: resets}}}, look.IconClock, "Continues by itself on Mar 4, 9:30 AM"},
		{s{Status: chat.Idle, Trouble: limited}, look.IconFailed, r.Kit.Words.Refusal(limited)},
		{s{Status: chat.Idle, Verdict: chat.Interrupted, Took: 192 * time.Second}, look.IconFailed, "Interrupted after 3m 12s"},
		{s{Status: chat.Idle, Verdict: chat.Stopped, Took: 12 * time.Second}, describe.IconStopped, "Stopped after 12s"},
		{s{Status: chat.Idle, Verdict: chat.Stopped, Took: time.Second, FollowUps: 3, Paused: true}, describe.IconStopped, "Stopped after 1s · 3 follow-ups"},
		{s{Status: chat.Idle, Verdict: chat.Completed, Preview: "Added.", FollowUps: 1, Paused: true}, look.IconIdle, "Paused · 1 follow-up"},
		{s{Status: chat.Idle, Verdict: chat.Unconfirmed}, look.IconWarning, "Couldn’t confirm how this ended"},
		{s{Status: chat.Idle, Trouble: chat.Refuse(chat.OrcaRestarted, chat.Facts{})}, look.IconFailed, r.Kit.Words.Text("reason.orcaRestarted")},
	} {
		c.summary.Agent = "claude"
		if got := r.rowOf(c.summary); got.mark != c.mark || got.said != c.said {
			t.Errorf("%q has the wrong mark, or says %q", c.said, got.said)
		} else if c.summary.Unread && !got.bold {
			t.Errorf("%q is unread but not bold", c.said)
		}
	}
}

func TestADraftIsMarkedUnlessItsChatIsOpen(t *testing.T) {
	r, drafted := newRig(t), chat.Summary{Record: chat.Record{ID: "a"}, Drafted: true}
	before := r.rowOf(drafted)
	if r.Select("a"); !before.drafted || r.rowOf(drafted).drafted {
		t.Error("the mark is on the wrong row")
	}
}

func TestCollapsedGroupShowsAChatThatWaits(t *testing.T) {
	chats := many(3)
	chats[0].Status, chats[2].Status = chat.Working, chat.Waiting
	r := newRig(t, chats...)
	if mark, _ := urgent(r.Kit.Colors, r.list.groups[0]); mark != look.IconWaiting {
		t.Error("the group doesn't show that a chat waits")
	}
}
