package codex

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	"orca/internal/testrig/mockmodel"
)

func TestFailuresAreToldApart(t *testing.T) {
	p := newProject(t)
	c := p.start(agent.Launch{})
	fail := func(steps ...mockmodel.Step) *chat.Refusal {
		t.Helper()
		p.Model.Always(steps)
		c.say("Try")
		return c.WantEnd(chat.Failed).Cause
	}
	want(t, wantRefusal(t, fail(mockmodel.BadKey), chat.AgentSignedOut).Command, "") // no login helps a provider's own key
	wantRefusal(t, fail(mockmodel.NoCredit), chat.Billing)
	wantRefusal(t, fail(mockmodel.NoSuchModel), chat.ModelNotFound)
	wantRefusal(t, fail(mockmodel.Decline()), chat.ModelDeclined)
	want(t, wantRefusal(t, fail(mockmodel.RateLimited), chat.RateLimited).Until, time.Time{})

	wantRefusal(t, fail(mockmodel.Overloaded), chat.Overloaded)
	want(t, heard.Last[agent.Note](c).Cause, chat.Refuse(chat.RetryingOverloaded, chat.Facts{Attempt: 2, Attempts: 2}))

	resets := time.Unix(4_000_000_000, 0)
	spent := fail(mockmodel.Header("x-codex-primary-used-percent", "100"), mockmodel.Header("x-codex-primary-window-minutes", "300"),
		mockmodel.Header("x-codex-primary-reset-at", "4000000000"), mockmodel.Header("x-codex-secondary-used-percent", "25"),
		mockmodel.Header("x-codex-secondary-reset-at", "4100000000"), mockmodel.RateLimited)
	want(t, wantRefusal(t, spent, chat.RateLimited).Until, resets)
	want(t, heard.Last[agent.Limited](c).Limits, []chat.Limit{{Window: 5 * time.Hour, Used: 1, Resets: resets}, {Used: 0.25, Resets: time.Unix(4_100_000_000, 0)}})

	p.Model.Always(nil)
	p.Model.Script(reply{say("Half"), mockmodel.Cut()}, reply{say("Whole.")})
	c.converse("Try")
	want(t, c.Prose(), []string{"reply: Whole."})
	want(t, heard.Last[agent.Note](c).Cause, chat.Refuse(chat.RetryingOffline, chat.Facts{Attempt: 1, Attempts: 2}))
	want(t, heard.Last[agent.Withdrawn](c).Key, retryKey)

	wantRefusal(t, fail(mockmodel.PromptTooLong), chat.PromptTooLong)
}

func TestWaitingForTheNetworkHasNoCount(t *testing.T) {
	p := newPeer(t)
	p.notify("error", `"willRetry":true,"error":{"message":"Reconnecting... waiting for network","codexErrorInfo":{"responseStreamDisconnected":{"httpStatusCode":null}}}`)
	want(t, heard.Await[agent.Note](p.conversation), agent.Note{Key: retryKey, Cause: chat.Refuse(chat.RetryingOffline, chat.Facts{}), Passing: true})
}
