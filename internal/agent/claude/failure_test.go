package claude

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestEachFailureIsToldApart(t *testing.T) {
	p := newProject(t)
	p.Program.Env["CLAUDE_CODE_MAX_RETRIES"] = "1"
	c := p.start()
	for _, test := range []struct {
		step           model.Step
		reason, whilst chat.Reason
	}{
		{model.RateLimited, chat.RateLimited, chat.RetryingRateLimited},
		{model.Overloaded, chat.Overloaded, chat.RetryingOverloaded},
		{model.Cut(), chat.Offline, chat.RetryingOffline},
		{model.BadKey, chat.AgentSignedOut, ""},
		{model.NoCredit, chat.Billing, ""},
		{model.NoSuchModel, chat.ModelNotFound, ""},
		{model.BadRequest, chat.AgentError, ""},
		{model.PromptTooLong, chat.PromptTooLong, ""},
		{model.Decline(), chat.ModelDeclined, ""},
	} {
		p.Model.Always(model.Reply{test.step})
		c.say("go")
		if cause := c.WantEnd(chat.Failed).Cause; cause.Reason != test.reason || cause.Facts.Detail == "" {
			t.Errorf("got %v, want %s with the agent's words", cause, test.reason)
		}
		want(t, c.Prose(), nil)
		if test.whilst != "" {
			want(t, heard.Last[agent.Note](c).Cause, chat.Refuse(test.whilst, chat.Facts{Attempt: 1, Attempts: 1}))
		}
	}

	p.Model.Always(nil)
	p.Model.Script(model.Reply{model.Overloaded}, model.Reply{model.Say("Recovered.")})
	c.say("go")
	note := heard.Await(c, func(e agent.Note) bool { return e.Passing })
	want(t, heard.Await[agent.Withdrawn](c).Key, note.Key)
	c.WantEnd(chat.Completed)
}

func TestRefusedConnectionIsOffline(t *testing.T) {
	p := newProject(t)
	closed := httptest.NewServer(nil)
	p.Program.Env["ANTHROPIC_BASE_URL"], p.Program.Env["CLAUDE_CODE_MAX_RETRIES"] = closed.URL, "0"
	c := p.start()
	closed.Close()
	c.say("go")
	want(t, c.WantEnd(chat.Failed).Cause.Reason, chat.Offline)
}

func TestSignedOutNamesTheFixAndCarriesOnAfterIt(t *testing.T) {
	p := newProject(t)
	signedOut := chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: "claude auth login"})
	delete(p.Program.Env, realagent.KeyVariable)
	c := p.start()
	c.say("go")
	want(t, c.WantEnd(chat.Failed).Cause, signedOut)
	p.Stop()

	// A key that is refused would be tried for minutes.
	p.Program.Env[realagent.KeyVariable], p.Program.Env["CLAUDE_CODE_MAX_RETRIES"] = "expired", "10"
	p.Model.Always(model.Reply{model.BadKey})
	c = p.resume(heard.Last[agent.Identified](c).Session)
	c.say("go")
	want(t, c.WantEnd(chat.Failed).Cause, signedOut)

	p.Model.Always(nil)
	c.say("go")
	c.WantEnd(chat.Completed)
}

func TestFailuresThatTheMockCannotCause(t *testing.T) {
	for frames, cause := range map[string]*chat.Refusal{
		`{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":1800000000}}
		{"type":"assistant","error":"rate_limit"}
		{"type":"result","subtype":"success","is_error":true}`: chat.Refuse(chat.RateLimited, chat.Facts{Until: time.Unix(1800000000, 0)}),

		`{"type":"result","subtype":"error_max_turns","is_error":true}`: chat.Refuse(chat.TurnLimit, chat.Facts{}),

		`{"type":"result","subtype":"new","is_error":true,"errors":["[ede_diagnostic] x","\u001b[1mOdd"]}`: chat.Refuse(chat.AgentError, chat.Facts{Detail: "Odd"}),
	} {
		f := newFake(t)
		f.print(`{"type":"control_response","response":{"subtype":"success","request_id":"initialize"}}`)
		f.say("go")
		f.print(strings.Split(frames, "\n")...)
		want(t, f.WantEnd(chat.Failed).Cause, cause)
	}
}
