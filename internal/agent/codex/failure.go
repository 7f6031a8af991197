package codex

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

type turnError struct {
	Message, AdditionalDetails string
	// CodexErrorInfo is a kind, or an object with a kind for its one key.
	CodexErrorInfo json.RawMessage
}

var reasonsByKind = map[string]chat.Reason{
	"unauthorized":                   chat.AgentSignedOut,
	"usageLimitExceeded":             chat.RateLimited,
	"rateLimitExceeded":              chat.RateLimited,
	"serverOverloaded":               chat.Overloaded,
	"internalServerError":            chat.Overloaded,
	"flexUnavailable":                chat.Overloaded,
	"policyCapacityUnavailable":      chat.Overloaded,
	"modelNotFound":                  chat.ModelNotFound,
	"contextWindowExceeded":          chat.PromptTooLong,
	"sessionBudgetExceeded":          chat.TurnLimit,
	"cyberPolicy":                    chat.ModelDeclined,
	"misalignmentPolicyViolation":    chat.ModelDeclined,
	"httpConnectionFailed":           chat.Offline,
	"responseStreamConnectionFailed": chat.Offline,
	"responseStreamDisconnected":     chat.Offline,
}

func (e turnError) reason() chat.Reason {
	kind := wire.Lenient[string](e.CodexErrorInfo)
	for key, failure := range wire.Lenient[map[string]struct{ HTTPStatusCode int }](e.CodexErrorInfo) {
		if kind = key; failure.HTTPStatusCode != 0 {
			return reasonOfStatus(failure.HTTPStatusCode)
		}
	}
	switch {
	case strings.HasPrefix(e.Message, "Quota exceeded"): // of the kind of a limit, but it never resets
		return chat.Billing
	case strings.HasPrefix(e.Message, "Missing environment variable"): // a provider's key
		return chat.AgentSignedOut
	case strings.HasPrefix(e.Message, "stream disconnected") && reasonsByKind[kind] == "":
		return chat.Offline
	default:
		return cmp.Or(reasonsByKind[kind], chat.AgentError)
	}
}

func reasonOfStatus(status int) chat.Reason {
	switch {
	case status == http.StatusUnauthorized:
		return chat.AgentSignedOut
	case status == http.StatusPaymentRequired:
		return chat.Billing
	case status == http.StatusNotFound:
		return chat.ModelNotFound
	case status == http.StatusRequestEntityTooLarge:
		return chat.PromptTooLong
	case status == http.StatusTooManyRequests:
		return chat.RateLimited
	case status >= http.StatusInternalServerError:
		return chat.Overloaded
	default:
		return chat.AgentError
	}
}

func (s *session) cause(e turnError) *chat.Refusal {
	reason, facts := e.reason(), chat.Facts{Detail: e.explanation()}
	switch reason {
	case chat.AgentSignedOut:
		facts.Command = s.account.signIn()
	case chat.RateLimited:
		facts.Until = s.reset()
	}
	return chat.Refuse(reason, facts)
}

// explanation digs the words out of a message that is a provider's raw answer.
func (e turnError) explanation() string {
	body := wire.Lenient[struct{ Error struct{ Message string } }]([]byte(e.Message))
	return quote.Detail(cmp.Or(body.Error.Message, e.Message))
}

const retryKey = "retry"

// retry withdraws what was streamed, since the model starts its answer over.
func (s *session) retry(e turnError) {
	if !s.turn.open {
		return
	}
	for _, t := range s.turn.texts {
		s.emit(agent.Withdrawn{Key: t.key})
	}
	s.turn.texts = nil

	reason := chat.RetryingOverloaded
	switch e.reason() {
	case chat.Offline:
		reason = chat.RetryingOffline
	case chat.RateLimited:
		reason = chat.RetryingRateLimited
	case chat.Overloaded:
	default: // such as a bad key, which the turn's end will name
		reason = chat.AgentSays
	}
	var facts chat.Facts
	_, _ = fmt.Sscanf(e.Message, "Reconnecting... %d/%d", &facts.Attempt, &facts.Attempts) // without a network it doesn't count
	if reason == chat.AgentSays {
		facts = chat.Facts{Detail: quote.Detail(e.Message + "\n" + e.AdditionalDetails)}
	}
	s.turn.retrying = true
	s.emit(agent.Note{Key: retryKey, Cause: chat.Refuse(reason, facts), Passing: true})
}

// endRetries is called when the model has answered, or has failed for good.
func (s *session) endRetries() {
	if s.turn.retrying {
		s.turn.retrying = false
		s.emit(agent.Withdrawn{Key: retryKey})
	}
}
