package claude

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

const retryKey = "retry"

func (s *session) retry(frame retryFrame) {
	if !s.turn.running { // a background subagent's: no turn's end would take the note away
		return
	}
	if frame.Status == http.StatusUnauthorized {
		// One retry may renew an expired token. The other nine only take minutes.
		if frame.Attempt > 1 && !s.turn.signedOut {
			s.turn.signedOut = true
			s.post(s.interruption())
		}
		return
	}
	reason := chat.RetryingOverloaded
	switch frame.Status {
	case 0:
		reason = chat.RetryingOffline
	case http.StatusTooManyRequests:
		reason = chat.RetryingRateLimited
	}
	s.turn.retrying = true
	facts := chat.Facts{Attempt: frame.Attempt, Attempts: frame.Attempts}
	s.emit(agent.Note{Key: retryKey, Cause: chat.Refuse(reason, facts), Passing: true})
}

// endRetries is called when the model has answered, or has failed for good.
func (s *session) endRetries() {
	if s.turn.retrying {
		s.turn.retrying = false
		s.emit(agent.Withdrawn{Key: retryKey})
	}
}

func (t turn) cause(subtype string, frame resultFrame, lifted time.Time) *chat.Refusal {
	facts := chat.Facts{Detail: frame.explanation()}
	reason := t.reason(subtype, frame)
	switch reason {
	case chat.AgentSignedOut:
		facts.Command = signIn
		if strings.Contains(facts.Detail, "/login") { // advice for its own terminal interface
			facts.Detail = ""
		}
	case chat.RateLimited:
		facts.Until = lifted
	}
	return chat.Refuse(reason, facts)
}

func (t turn) reason(subtype string, frame resultFrame) chat.Reason {
	switch {
	case frame.StopReason == "refusal":
		return chat.ModelDeclined
	case frame.Terminal == "prompt_too_long" || frame.Terminal == "blocking_limit":
		return chat.PromptTooLong
	case subtype == "error_max_turns" || subtype == "error_max_budget_usd":
		return chat.TurnLimit
	case t.failure == "authentication_failed":
		return chat.AgentSignedOut
	case t.failure == "rate_limit":
		return chat.RateLimited
	case t.failure == "billing_error":
		return chat.Billing
	case t.failure == "model_not_found":
		return chat.ModelNotFound
	case frame.Status >= http.StatusInternalServerError || t.failure == "overloaded":
		return chat.Overloaded
	case frame.APIError == "connection_failed" || t.failure == "server_error" && frame.Status == 0:
		return chat.Offline
	default:
		return chat.AgentError
	}
}

func startFailure(frame resultFrame) *chat.Refusal {
	why := frame.explanation()
	if strings.Contains(why, "No conversation found") || strings.Contains(why, "No message found") {
		return chat.Refuse(chat.SessionLost, chat.Facts{})
	}
	return chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: why})
}

func (frame resultFrame) explanation() string {
	var errs []string
	for _, err := range frame.Errors {
		if !strings.HasPrefix(err, "[ede_diagnostic]") {
			errs = append(errs, err)
		}
	}
	return quote.Detail(cmp.Or(frame.Result, strings.Join(errs, "\n")))
}
