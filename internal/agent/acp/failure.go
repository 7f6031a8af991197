package acp

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent/quote"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

const (
	codeAuthRequired = -32000
	statusOverloaded = 529
)

// explain is failure, with the way to sign in where that is the fix.
func (s *session) explain(err error, otherwise chat.Reason) *chat.Refusal {
	refusal := failure(err, otherwise)
	if refusal.Reason == chat.AgentSignedOut {
		refusal.Facts.Command = s.product.signIn
	}
	return refusal
}

// failure names the cause of a request's error, or else gives it that reason.
func failure(err error, otherwise chat.Reason) *chat.Refusal {
	if refusal, ok := errors.AsType[*chat.Refusal](err); ok {
		return refusal
	}
	reason, detail := otherwise, err.Error()
	if rejected, ok := errors.AsType[*rpc.Error](err); ok {
		detail = explanation(rejected)
		reason = cmp.Or(reasonOf(rejected), reasonIn(detail), otherwise)
	}
	return chat.Refuse(reason, chat.Facts{Detail: quote.Detail(detail)})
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
	return ""
}

// telltales are the words of a cause that has no code: OpenCode passes on only
// a provider's message, and Google answers a bad key with a plain 400.
var telltales = []struct {
	words  *regexp.Regexp
	reason chat.Reason
}{
	{regexp.MustCompile(`(?i)session not found`), chat.SessionLost},
	{regexp.MustCompile(`(?i)(invalid|incorrect) (x-)?api.key|api key not valid`), chat.AgentSignedOut},
	{regexp.MustCompile(`(?i)credit balance is too low|insufficient (balance|credits)`), chat.Billing},
	{regexp.MustCompile(`(?i)prompt is too long|maximum context length|exceeds model context limit|exceeds the maximum number of tokens`), chat.PromptTooLong},
	{regexp.MustCompile(`(?i)too many requests|rate.limit`), chat.RateLimited},
	{regexp.MustCompile(`(?i)overloaded`), chat.Overloaded},
	{regexp.MustCompile(`(?i)\bmodel\b.{0,80}(not found|does not exist)`), chat.ModelNotFound},
	{regexp.MustCompile(`(?i)fetch failed|cannot connect to api|unable to connect|ECONNREFUSED|ENOTFOUND|EAI_AGAIN`), chat.Offline},
}

func reasonIn(detail string) chat.Reason {
	for _, telltale := range telltales {
		if telltale.words.MatchString(detail) {
			return telltale.reason
		}
	}
	return ""
}

// explanation digs the words out of an error. Its message may be a provider's
// raw body, or a mere "Internal error" with the cause in its data.
func explanation(rejected *rpc.Error) string {
	body := wire.Lenient[struct{ Error struct{ Message string } }]([]byte(rejected.Message))
	data := wire.Lenient[struct{ Details, Message, Error string }](rejected.Data)
	cause := cmp.Or(data.Details, data.Message, data.Error, wire.Lenient[string](rejected.Data))
	said := strings.TrimSuffix(cmp.Or(body.Error.Message, rejected.Message)+": "+cause, ": ")
	return strings.TrimPrefix(said, "Internal error: ")
}

// stopCause is nil for a turn that ran to its end, and for an unknown reason.
func (s *session) stopCause(reason sdk.StopReason) *chat.Refusal {
	if s.product == gemini && reason == sdk.StopReasonMaxTokens { // said only of a full context
		return chat.Refuse(chat.PromptTooLong, chat.Facts{})
	}
	if s.product == gemini && reason == sdk.StopReasonEndTurn && !s.turn.answered && s.turn.command == "" {
		return chat.Refuse(chat.AgentError, chat.Facts{}) // its word for a blocked or broken reply too
	}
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
