package codex

import (
	"context"

	"orca/chat"
)

// signIn is what a user who is signed out has to run.
const signIn = "codex login"

// account is the kind of login, such as "chatgpt" or "apiKey". It is empty
// with a provider that has a key of its own.
func (s *session) account(ctx context.Context) (string, error) {
	var state struct {
		Account            struct{ Type string }
		RequiresOpenaiAuth bool
	}
	if err := s.conn.Call(ctx, "account/read", struct{}{}, &state); err != nil {
		return "", unlessRejected(err) // a turn will tell
	}
	if state.Account.Type == "" && state.RequiresOpenaiAuth {
		return "", chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: signIn})
	}
	return state.Account.Type, nil
}

func (s *session) CheckSignIn(ctx context.Context) (signedIn bool, err error) {
	if err := s.initialize(ctx); err != nil {
		return false, startFailure(err)
	}
	account, err := s.account(ctx)
	return account != "", err
}

// checkAccount comes first because a turn would start, and fail only after its retries.
func (s *session) checkAccount(ctx context.Context) error {
	account, err := s.account(ctx)
	if account == "chatgpt" {
		request(s, "account/rateLimits/read", nil, func(n notification, _ error) { s.limit(n.RateLimits) })
	}
	return err
}
