package codex

import (
	"context"

	"orca/chat"
)

// account is who Codex calls the model as.
type account struct {
	kind string // such as "chatgpt" or "apiKey"; empty without a login
	// ownKey says that the provider has a key of its own, and takes no login.
	ownKey bool
}

// signIn is the command for that, if there is one.
func (a account) signIn() string {
	if a.ownKey {
		return ""
	}
	return "codex login"
}

func (s *session) CheckSignIn(ctx context.Context) (signedIn bool, err error) {
	if err := s.initialize(ctx); err != nil {
		return false, startFailure(err)
	}
	found, err := s.readAccount(ctx)
	return found.kind != "", startFailure(err)
}

// checkAccount comes first because a turn would start, and fail only after its retries.
func (s *session) checkAccount(ctx context.Context) error {
	found, err := s.readAccount(ctx)
	if found.kind == "chatgpt" {
		request(s, "account/rateLimits/read", nil, func(n notification, _ error) { s.limit(n.RateLimits) })
	}
	return err
}

// readAccount refuses one that is signed out.
func (s *session) readAccount(ctx context.Context) (account, error) {
	var state struct {
		Account            struct{ Type string }
		RequiresOpenaiAuth bool
	}
	if err := s.conn.Call(ctx, "account/read", struct{}{}, &state); err != nil {
		return account{}, unlessRejected(err) // a turn will tell
	}
	s.mu.Lock()
	s.account.kind, s.account.ownKey = state.Account.Type, !state.RequiresOpenaiAuth
	found := s.account
	s.mu.Unlock()
	if found.kind != "" || found.ownKey {
		return found, nil
	}
	// With a mistake in its configuration Codex forgets the provider, and seems signed out.
	if err := s.conn.Call(ctx, "config/read", struct{}{}, nil); err != nil {
		return found, err
	}
	return found, chat.Refuse(chat.AgentSignedOut, chat.Facts{Command: found.signIn()})
}
