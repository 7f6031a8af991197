package acp

import (
	"context"
	"errors"
	"fmt"

	sdk "github.com/coder/acp-go-sdk"

	"orca"
	"orca/chat"
	"orca/internal/agent/rpc"
	"orca/internal/agent/wire"
)

func (s *session) Handshake(ctx context.Context) error {
	if err := s.Greet(ctx); err != nil {
		return err
	}
	open, otherwise := s.create, chat.AgentStartFailed
	if s.launch.Resume != "" {
		open, otherwise = s.reopen, chat.SessionLost
	}
	if err := open(ctx); err != nil {
		return s.startFailure(ctx, err, otherwise)
	}
	s.mu.Lock()
	s.chooseDefaults()
	configured := s.configure(s.launch.Options)
	s.mu.Unlock()
	_, err := await(ctx, s, configured)
	return err
}

// Greet implements [agent.Greeter].
func (s *session) Greet(ctx context.Context) error {
	if err := s.initialize(ctx); err != nil {
		return s.startFailure(ctx, err, chat.AgentStartFailed)
	}
	return nil
}

func (s *session) initialize(ctx context.Context) error {
	hello := sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		ClientInfo:      &sdk.Implementation{Name: "orca", Version: orca.About().Details.Version},
	}
	return s.exchange(ctx, sdk.AgentMethodInitialize, hello, func(response rpc.Response) error {
		var peer sdk.InitializeResponse
		if err := response.Decode(&peer); err != nil {
			return err
		}
		if peer.ProtocolVersion != sdk.ProtocolVersionNumber {
			return fmt.Errorf("ACP protocol version %d ≠ %d", peer.ProtocolVersion, sdk.ProtocolVersionNumber)
		}
		s.product, s.can = productOf(peer.AgentInfo), peer.AgentCapabilities
		return nil
	})
}

func (s *session) create(ctx context.Context) error {
	request := sdk.NewSessionRequest{Cwd: s.launch.Dir, McpServers: s.servers()}
	err := s.exchange(ctx, sdk.AgentMethodSessionNew, request, func(response rpc.Response) error {
		if s.id = wire.Lenient[struct{ SessionID sdk.SessionId }](response.Result).SessionID; s.id == "" {
			return errors.New("session/new: no sessionId")
		}
		s.unreported = string(s.id)
		s.menu.take(response.Result)
		return nil
	})
	if err != nil {
		return err
	}
	return s.awaitOpening(ctx, false)
}

// reopen prefers a resume, which replays nothing, to a load.
func (s *session) reopen(ctx context.Context) error {
	method := sdk.AgentMethodSessionResume
	if s.can.SessionCapabilities.Resume == nil {
		if method = sdk.AgentMethodSessionLoad; !s.can.LoadSession {
			return chat.Refuse(chat.SessionLost, chat.Facts{})
		}
	}
	var err error
	for _, id := range s.aliases() {
		if err = s.load(ctx, method, id); err == nil {
			return s.awaitOpening(ctx, method == sdk.AgentMethodSessionLoad)
		}
		if _, refused := errors.AsType[*rpc.Error](err); !refused || failure(err, chat.SessionLost).Reason != chat.SessionLost {
			break
		}
	}
	return err
}

func (s *session) load(ctx context.Context, method string, id sdk.SessionId) error {
	s.beginReplay(id)
	// This type serves both methods: the SDK's resume would leave out an empty list of servers.
	request := sdk.LoadSessionRequest{SessionId: id, Cwd: s.launch.Dir, McpServers: s.servers()}
	return s.exchange(ctx, method, request, func(response rpc.Response) error {
		s.menu.take(response.Result)
		return nil
	})
}

// exchange waits for a request's response. Take gets one that is no error,
// before any update that follows it is handled.
func (s *session) exchange(ctx context.Context, method string, params any, take func(rpc.Response) error) error {
	taken := make(chan error, 1)
	s.request(method, params, func(response rpc.Response) {
		err := response.Decode(nil)
		if err == nil {
			err = take(response)
		}
		taken <- err
	})
	refused, err := await(ctx, s, taken)
	return errors.Join(refused, err)
}

// await prefers a value to the agent's exit, since an agent may say why it leaves.
func await[T any](ctx context.Context, s *session, values <-chan T) (value T, err error) {
	select {
	case value = <-values:
	case <-ctx.Done():
		err = ctx.Err()
	case <-s.conn.Closed():
		select {
		case value = <-values:
		default:
			err = rpc.ErrClosed
		}
	}
	return value, err
}

// startFailure leaves a cancelled start, and an exit, for the host to explain.
func (s *session) startFailure(ctx context.Context, err error, otherwise chat.Reason) error {
	if errors.Is(err, ctx.Err()) || errors.Is(err, rpc.ErrClosed) {
		return err
	}
	return s.explain(err, otherwise)
}
