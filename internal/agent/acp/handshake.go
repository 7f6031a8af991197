package acp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent/rpc"
)

// opened is the response to a new, loaded or resumed session.
type opened struct {
	ID sdk.SessionId `json:"sessionId"`
	configuration
}

func (s *session) Handshake(ctx context.Context) error {
	hello := sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber,
		ClientInfo:      &sdk.Implementation{Name: "orca", Version: ownVersion()},
	}
	var peer sdk.InitializeResponse
	if err := s.conn.Call(ctx, sdk.AgentMethodInitialize, hello, &peer); err != nil {
		return startFailure(ctx, err, chat.AgentStartFailed)
	}
	if peer.ProtocolVersion != sdk.ProtocolVersionNumber {
		detail := fmt.Sprintf("ACP protocol version %d ≠ %d", peer.ProtocolVersion, sdk.ProtocolVersionNumber)
		return chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: detail})
	}
	if s.launch.Resume == "" {
		return startFailure(ctx, s.create(ctx, peer), chat.AgentStartFailed)
	}
	return startFailure(ctx, s.reopen(ctx, peer), chat.SessionLost)
}

func (s *session) create(ctx context.Context, peer sdk.InitializeResponse) error {
	var result json.RawMessage
	request := sdk.NewSessionRequest{Cwd: s.launch.Dir, McpServers: []sdk.McpServer{}}
	if err := s.conn.Call(ctx, sdk.AgentMethodSessionNew, request, &result); err != nil {
		return err
	}
	created := rpc.Lenient[opened](result)
	if created.ID == "" {
		return errors.New("session/new: no sessionId")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.id, s.unreported = created.ID, newTicket(created.ID, peer).String()
	s.configured(created.configuration)
	return nil
}

// reopen prefers a resume, which replays nothing, to a load.
func (s *session) reopen(ctx context.Context, peer sdk.InitializeResponse) error {
	method := sdk.AgentMethodSessionResume
	if abilities := peer.AgentCapabilities; abilities.SessionCapabilities.Resume == nil {
		if method = sdk.AgentMethodSessionLoad; !abilities.LoadSession {
			return chat.Refuse(chat.SessionLost, chat.Facts{})
		}
	}
	ticket := parseTicket(s.launch.Resume)
	if err := s.awaitValid(ctx, ticket); err != nil {
		return err
	}
	s.beginReplay(ticket)
	var result json.RawMessage
	// This type serves both: the SDK's resume would leave out the list of servers.
	request := sdk.LoadSessionRequest{SessionId: ticket.id, Cwd: s.launch.Dir, McpServers: []sdk.McpServer{}}
	if err := s.conn.Call(ctx, method, request, &result); err != nil {
		return err
	}
	if method == sdk.AgentMethodSessionLoad {
		if err := s.awaitReplay(ctx, peer); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.configured(rpc.Lenient[opened](result).configuration)
	return nil
}

// startFailure leaves a cancelled start, and an exit, for the host to explain.
func startFailure(ctx context.Context, err error, otherwise chat.Reason) error {
	if err == nil || errors.Is(err, ctx.Err()) || errors.Is(err, rpc.ErrClosed) {
		return err
	}
	return failure(err, otherwise)
}

func ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
