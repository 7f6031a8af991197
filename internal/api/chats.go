package api

import (
	"context"

	"orca/chat"
)

const (
	listRoute     route[listRequest, listResponse]  = "/v1/chats/list"
	closedRoute   route[none, closedResponse]       = "/v1/chats/closed"
	createRoute   route[launchRequest, chat.Record] = "/v1/chats/create"
	stopAllRoute  route[none, none]                 = "/v1/chats/stop"
	summaryRoute  route[chatRequest, chat.Summary]  = "/v1/chat/summary"
	closeRoute    route[chatRequest, none]          = "/v1/chat/close"
	reopenRoute   route[chatRequest, none]          = "/v1/chat/reopen"
	deleteRoute   route[chatRequest, none]          = "/v1/chat/delete"
	renameRoute   route[renameRequest, none]        = "/v1/chat/rename"
	pinRoute      route[pinRequest, none]           = "/v1/chat/pin"
	unreadRoute   route[unreadRequest, none]        = "/v1/chat/mark-unread"
	moveRoute     route[moveRequest, none]          = "/v1/chat/move"
	setAgentRoute route[setAgentRequest, none]      = "/v1/chat/set-agent"
)

type (
	listRequest struct {
		Closed bool `json:"closed"`
	}
	closedResponse struct {
		Chats []chat.Record `json:"chats,omitempty"`
	}
	renameRequest struct {
		Chat chat.ID `json:"chat"`
		Name string  `json:"name"`
	}
	pinRequest struct {
		Chat   chat.ID `json:"chat"`
		Pinned bool    `json:"pinned"`
	}
	unreadRequest struct {
		Chat   chat.ID `json:"chat"`
		Unread bool    `json:"unread"`
	}
	moveRequest struct {
		Chat chat.ID `json:"chat"`
		Dir  string  `json:"dir"`
	}
	setAgentRequest struct {
		Chat  chat.ID `json:"chat"`
		Agent string  `json:"agent"`
	}
)

func (s *Server) addChatRoutes() {
	h := s.host
	query(s, listRoute, func(ctx context.Context, r listRequest) (listResponse, error) {
		chats, err := h.List(ctx, r.Closed)
		return listResponse{chats}, err
	})
	query(s, closedRoute, func(ctx context.Context, _ none) (closedResponse, error) {
		chats, err := h.Closed(ctx)
		return closedResponse{chats}, err
	})
	query(s, summaryRoute, func(ctx context.Context, r chatRequest) (chat.Summary, error) { return h.Summary(ctx, r.Chat) })
	query(s, createRoute, func(ctx context.Context, r launchRequest) (chat.Record, error) { return h.Create(ctx, r.Agent, r.Dir) })
	command(s, stopAllRoute, func(ctx context.Context, _ none) error { return h.StopAll(ctx) })
	command(s, closeRoute, onChat(h.CloseChat))
	command(s, reopenRoute, onChat(h.Reopen))
	command(s, deleteRoute, onChat(h.Delete))
	command(s, renameRoute, func(ctx context.Context, r renameRequest) error { return h.Rename(ctx, r.Chat, r.Name) })
	command(s, pinRoute, func(ctx context.Context, r pinRequest) error { return h.Pin(ctx, r.Chat, r.Pinned) })
	command(s, unreadRoute, func(ctx context.Context, r unreadRequest) error { return h.MarkUnread(ctx, r.Chat, r.Unread) })
	command(s, moveRoute, func(ctx context.Context, r moveRequest) error { return h.Move(ctx, r.Chat, r.Dir) })
	command(s, setAgentRoute, func(ctx context.Context, r setAgentRequest) error { return h.SetAgent(ctx, r.Chat, r.Agent) })
}

// List is [host.Host.List].
func (c *Client) List(ctx context.Context, closed bool) ([]chat.Summary, error) {
	response, err := ask(ctx, c, listRoute, listRequest{closed})
	return c.markUnknown(response.Chats), err
}

// Summary is [host.Host.Summary].
func (c *Client) Summary(ctx context.Context, id chat.ID) (chat.Summary, error) {
	summary, err := ask(ctx, c, summaryRoute, chatRequest{id})
	return c.markUnknown([]chat.Summary{summary})[0], err
}

// Closed is [host.Host.Closed].
func (c *Client) Closed(ctx context.Context) ([]chat.Record, error) {
	response, err := ask(ctx, c, closedRoute, none{})
	return response.Chats, err
}

// Create is [host.Host.Create].
func (c *Client) Create(ctx context.Context, agent, dir string) (chat.Record, error) {
	return ask(ctx, c, createRoute, launchRequest{agent, dir})
}

// StopAll is [host.Host.StopAll].
func (c *Client) StopAll(ctx context.Context) error { return tell(ctx, c, stopAllRoute, none{}) }

// CloseChat is [host.Host.CloseChat].
func (c *Client) CloseChat(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, closeRoute, chatRequest{id})
}

// Reopen is [host.Host.Reopen].
func (c *Client) Reopen(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, reopenRoute, chatRequest{id})
}

// Delete is [host.Host.Delete].
func (c *Client) Delete(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, deleteRoute, chatRequest{id})
}

// Rename is [host.Host.Rename].
func (c *Client) Rename(ctx context.Context, id chat.ID, name string) error {
	return tell(ctx, c, renameRoute, renameRequest{id, name})
}

// Pin is [host.Host.Pin].
func (c *Client) Pin(ctx context.Context, id chat.ID, pinned bool) error {
	return tell(ctx, c, pinRoute, pinRequest{id, pinned})
}

// MarkUnread is [host.Host.MarkUnread].
func (c *Client) MarkUnread(ctx context.Context, id chat.ID, unread bool) error {
	return tell(ctx, c, unreadRoute, unreadRequest{id, unread})
}

// Move is [host.Host.Move].
func (c *Client) Move(ctx context.Context, id chat.ID, dir string) error {
	return tell(ctx, c, moveRoute, moveRequest{id, dir})
}

// SetAgent is [host.Host.SetAgent].
func (c *Client) SetAgent(ctx context.Context, id chat.ID, agent string) error {
	return tell(ctx, c, setAgentRoute, setAgentRequest{id, agent})
}
