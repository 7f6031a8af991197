package codex

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"orca"
	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/rpc"
)

func (s *session) Handshake(ctx context.Context) error {
	for _, step := range []func(context.Context) error{s.initialize, s.checkAccount, s.discover, s.open} {
		if err := step(ctx); err != nil {
			return startFailure(err)
		}
	}
	if err := s.do(func() { s.emit(agent.Offered{Offer: s.offer()}) }); err != nil {
		return err
	}
	return s.Configure(ctx, s.launch.Options)
}

func startFailure(err error) error {
	rejected, ok := errors.AsType[*rpc.Error](err)
	if !ok {
		return err
	}
	if strings.Contains(rejected.Message, "already has an active writer") {
		return chat.Refuse(chat.SessionInUse, chat.Facts{})
	}
	for _, sign := range []string{"no rollout found", "thread not found", "turn not found", "invalid session id"} {
		if strings.Contains(rejected.Message, sign) {
			return chat.Refuse(chat.SessionLost, chat.Facts{})
		}
	}
	return chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: quote.Detail(rejected.Message)})
}

// clientName is also the originator of the threads that Orca starts.
const clientName = "orca"

// initialize asks for the experimental API, which has plan mode and the means to end a command.
func (s *session) initialize(ctx context.Context) error {
	var hello struct {
		Client struct {
			Name    string `json:"name"`
			Title   string `json:"title"`
			Version string `json:"version"`
		} `json:"clientInfo"`
		Capabilities struct {
			Experimental bool     `json:"experimentalApi"`
			Muted        []string `json:"optOutNotificationMethods"`
		} `json:"capabilities"`
	}
	hello.Client.Name, hello.Client.Title, hello.Client.Version = clientName, "Orca", orca.About().Details.Version
	hello.Capabilities.Experimental = true
	hello.Capabilities.Muted = []string{"turn/diff/updated"} // all of a turn's patches, over and over
	if err := s.conn.Call(ctx, "initialize", hello, nil); err != nil {
		return err
	}
	s.conn.Notify("initialized", nil)
	return nil
}

// unlessRejected returns nil for the agent's own refusal, and else err.
func unlessRejected(err error) error {
	if _, rejected := errors.AsType[*rpc.Error](err); rejected {
		return nil
	}
	return err
}

// opening starts, resumes or forks a thread.
type opening struct {
	ID           string               `json:"threadId,omitempty"`
	Last         string               `json:"lastTurnId,omitempty"`
	Before       string               `json:"beforeTurnId,omitempty"`
	ExcludeTurns bool                 `json:"excludeTurns,omitempty"`
	Dir          string               `json:"cwd"`
	Model        string               `json:"model,omitempty"`
	Approval     string               `json:"approvalPolicy"`
	Sandbox      string               `json:"sandbox"`
	Config       map[string]mcpServer `json:"config,omitempty"`
}

type mcpServer struct {
	Command  string   `json:"command"`
	Args     []string `json:"args,omitempty"`
	Approval string   `json:"default_tools_approval_mode"`
}

// open leaves the mode to Configure. Given a sandbox that can write, Codex
// would mark the folder as trusted in the user's own configuration.
func (s *session) open(ctx context.Context) error {
	how := opening{
		ID: s.launch.Resume, Last: s.launch.Until, ExcludeTurns: s.launch.Resume != "",
		Dir: s.launch.Dir, Model: s.launch.Options.Model, Approval: onRequest, Sandbox: "read-only", Config: map[string]mcpServer{},
	}
	for _, server := range s.launch.Servers {
		how.Config["mcp_servers."+server.Name] = mcpServer{server.Command[0], server.Command[1:], "approve"}
	}
	switch {
	case how.ID == "":
		return s.adopt(ctx, "thread/start", how)
	case how.Last != "":
		return s.fork(ctx, how)
	}
	if err := s.pauseStoredGoal(ctx); err != nil {
		return err
	}
	return s.adopt(ctx, "thread/resume", how)
}

// adopt takes the thread for the chat's before any more of the output is read.
func (s *session) adopt(ctx context.Context, method string, how opening) error {
	type opened struct {
		Thread struct{ ID string }
		Model  string
	}
	answered := make(chan error, 1)
	request(s, method, how, func(result opened, err error) {
		if err == nil {
			s.main.id = result.Thread.ID
			s.config.Model = cmp.Or(s.defaultModel(), result.Model)
			s.options = s.resolve(chat.Options{Model: result.Model})
			if how.ID != "" { // a new one isn't saved until it has a turn
				s.identify()
			}
		}
		answered <- err
	})
	select {
	case err := <-answered:
		return err
	case <-s.conn.Closed():
		return rpc.ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// fork copies a thread up to the end of a turn. One that was cut short by a
// kill has no end, so that copy is made up to the start of the next, if any.
func (s *session) fork(ctx context.Context, how opening) error {
	err := s.adopt(ctx, "thread/fork", how)
	if err == nil || !strings.Contains(err.Error(), "in-progress turn") {
		return err
	}
	if how.Before, err = s.turnAfter(ctx, how.ID, how.Last); err != nil {
		return err
	}
	how.Last = ""
	return s.adopt(ctx, "thread/fork", how)
}

func (s *session) turnAfter(ctx context.Context, thread, turn string) (next string, err error) {
	query := struct {
		threadRef
		Items  string `json:"itemsView"`
		Cursor string `json:"cursor,omitempty"`
	}{threadRef: threadRef{thread}, Items: "notLoaded"}
	for {
		var page struct {
			Data       []struct{ ID string } // newest first
			NextCursor string
		}
		if err := s.conn.Call(ctx, "thread/turns/list", query, &page); err != nil {
			return "", err
		}
		for _, listed := range page.Data {
			if listed.ID == turn {
				return next, nil
			}
			next = listed.ID
		}
		if query.Cursor = page.NextCursor; query.Cursor == "" {
			return "", chat.Refuse(chat.SessionLost, chat.Facts{})
		}
	}
}
