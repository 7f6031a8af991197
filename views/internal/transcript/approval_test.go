package transcript

import (
	"testing"
	"time"

	"orca/chat"
)

// asked returns a call of a subagent's, or with no name of the agent's, and its answered card.
func asked(subagent, command string, choice chat.Choice, reason string) (call, card chat.Item) {
	call = tool(chat.Run, command, "output of "+command)
	call.Tool.Subagent, call.Ended = subagent, time.Unix(20, 0)
	choice.ID = "c"
	return call, chat.Item{
		Kind: chat.KindApproval, State: chat.Answered, Tool: call.Tool, Began: time.Unix(10, 0),
		Card: &chat.Card{Choices: []chat.Choice{choice}, Answer: &chat.Answer{Choice: "c", Reason: reason}},
	}
}

func TestAnAnswerStandsInItsCallsRowUnlessItSaysMore(t *testing.T) {
	once, onceCard := asked("", "make", chat.Choice{Effect: chat.Allow}, "")
	always, alwaysCard := asked("", "go vet", chat.Choice{Effect: chat.AllowAlways, Scope: "go *"}, "")
	denied, deniedCard := asked("", "rm a", chat.Choice{Effect: chat.Deny}, "keep it")
	earlier, laterCard := asked("", "date", chat.Choice{Effect: chat.Allow}, "")
	earlier.Ended = time.Unix(5, 0)
	r := newRig(t, once, onceCard, always, alwaysCard, in(chat.Denied, denied), deniedCard, earlier, laterCard)
	r.Want("Allowed | make | output of make", "Always allowed  go *", "keep it", "Allowed  date")
	r.WantNo("Allowed  make")
}

func TestACardBeforeItsCallJoinsItWithinTheTurn(t *testing.T) {
	call, card := asked("", "make", chat.Choice{Effect: chat.Allow}, "")
	retried, refusal := asked("", "rm a", chat.Choice{Effect: chat.Deny}, "")
	next, stale := asked("", "date", chat.Choice{Effect: chat.Allow}, "")
	r := newRig(t, card, call, refusal, retried, stale, turn(chat.Stopped, time.Second), next)
	r.Want("Allowed | make | output of make", "Denied  rm a", "Allowed  date")
	r.WantNo("Allowed  make")
}

func TestASubagentsCallsKeepToQuietLines(t *testing.T) {
	first, _ := asked("Survey", "ls", chat.Choice{}, "")
	second, _ := asked("Survey", "pwd", chat.Choice{}, "")
	call, card := asked("Survey", "make", chat.Choice{Effect: chat.AllowAlways, Scope: "make *"}, "")
	agent := chat.Item{Kind: chat.KindSubagent, State: chat.Running, Title: "Survey", Text: "Looking.", Steps: []chat.Step{{Text: "Bash pwd", State: chat.Done}}}
	r := newRig(t, agent, first, second, card, call)
	r.Want("Subagent  Survey | Bash pwd | 2 subagent calls  ·  Survey | Always allowed | Survey  make")
	r.WantNo("Looking.", "output of", "make *")
	r.Click("Survey  make")
	r.Want("output of make", "make *")
}

func TestALimitIsOneLineThatOpens(t *testing.T) {
	failed := turn(chat.Failed, time.Second)
	failed.Cause = chat.Refuse(chat.RateLimited, chat.Facts{Detail: "Too many requests"})
	r := newRig(t, failed)
	r.Want("Failed after 1s · Usage limit")
	r.WantNo("Too many requests")
	r.Click("Failed")
	r.Want("Too many requests")
}
