package api

import (
	"context"

	"orca/chat"
)

const (
	adoptableRoute route[folderRequest, chat.Adoptables] = "/v1/chats/adoptable"
	adoptRoute     route[adoptRequest, chat.Import]      = "/v1/chats/adopt"
)

type adoptRequest struct {
	Agent   string `json:"agent,omitzero"`
	Dir     string `json:"dir"`
	Session string `json:"session"`
}

func (s *Server) addTerminalRoutes() {
	query(s, adoptableRoute, func(ctx context.Context, r folderRequest) (chat.Adoptables, error) {
		return s.host.Adoptable(ctx, r.Dir)
	})
	query(s, adoptRoute, func(ctx context.Context, r adoptRequest) (chat.Import, error) {
		return s.host.Adopt(ctx, r.Agent, r.Dir, r.Session)
	})
}

// Adoptable is [host.Host.Adoptable].
func (c *Client) Adoptable(ctx context.Context, dir string) (chat.Adoptables, error) {
	return ask(ctx, c, adoptableRoute, folderRequest{dir})
}

// Adopt is [host.Host.Adopt].
func (c *Client) Adopt(ctx context.Context, agent, dir, session string) (chat.Import, error) {
	return ask(ctx, c, adoptRoute, adoptRequest{agent, dir, session})
}
