package acp

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent/rpc"
)

const (
	codeAuthRequired = -32000
	statusOverloaded = 529
	maxDetail        = 2000
)

// failure names the cause of a request's error, or else gives it that reason.
func failure(err error, otherwise chat.Reason) *chat.Refusal {
	if refusal, ok := errors.AsType[*chat.Refusal](err); ok || err == nil {
		return refusal
	}
	reason, detail := otherwise, err.Error()
	if rejected, ok := errors.AsType[*rpc.Error](err); ok {
		detail = explanation(rejected)
		reason = cmp.Or(reasonOf(rejected), otherwise)
	}
	return chat.Refuse(reason, chat.Facts{Detail: bounded(detail)})
}

// reasonOf also knows HTTP statuses, which Gemini CLI passes on as its codes.
func reasonOf(rejected *rpc.Error) chat.Reason {
	switch rejected.Code {
	case codeAuthRequired, http.StatusUnauthorized:
		return chat.AgentSignedOut
	case http.StatusPaymentRequired:
		return chat.Billing
	case http.StatusNotFound:
		return chat.ModelNotFound
	case http.StatusRequestEntityTooLarge:
		return chat.PromptTooLong
	case http.StatusTooManyRequests:
		return chat.RateLimited
	case http.StatusServiceUnavailable, statusOverloaded:
		return chat.Overloaded
	}
	if strings.Contains(strings.ToLower(rejected.Message), "session not found") {
		return chat.SessionLost
	}
	return ""
}

// explanation digs the words out of an error. Its message may be a provider's
// raw body, or a mere "Internal error" with the cause in its data.
func explanation(rejected *rpc.Error) string {
	body := rpc.Lenient[struct{ Error struct{ Message string } }](json.RawMessage(rejected.Message))
	data := rpc.Lenient[struct{ Details, Message, Error string }](rejected.Data)
	cause := cmp.Or(data.Details, data.Message, data.Error, rpc.Lenient[string](rejected.Data))
	return strings.TrimSuffix(cmp.Or(body.Error.Message, rejected.Message)+": "+cause, ": ")
}

// stopCause is nil for a turn that ran to its end, and for an unknown reason.
func stopCause(reason sdk.StopReason) *chat.Refusal {
	switch reason {
	case sdk.StopReasonMaxTokens, sdk.StopReasonMaxTurnRequests:
		return chat.Refuse(chat.TurnLimit, chat.Facts{})
	case sdk.StopReasonRefusal:
		return chat.Refuse(chat.ModelDeclined, chat.Facts{})
	case sdk.StopReasonCancelled:
		return chat.Refuse(chat.AgentError, chat.Facts{Detail: string(reason)})
	default:
		return nil
	}
}

func bounded(detail string) string {
	if len(detail) <= maxDetail {
		return detail
	}
	return strings.ToValidUTF8(detail[:maxDetail], "") + "…"
}
