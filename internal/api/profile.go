package api

import (
	"context"

	"orca/chat"
)

const (
	versionRoute          route[none, Version]         = "/v1/version"
	recoverRoute          route[none, chat.Recovered]  = "/v1/journal/recover"
	olderFilesRoute       route[none, chat.OlderFiles] = "/v1/journal/older"
	deleteOlderFilesRoute route[none, chat.OlderFiles] = "/v1/journal/older/delete"
)

// Version is what a host says about itself.
type Version struct {
	Level  int    `json:"level"`  // its [Level]
	Orca   string `json:"orca"`   // its release
	Window bool   `json:"window"` // it has one to show
}

func (s *Server) addProfileRoutes() {
	h := s.host
	query(s, versionRoute, func(context.Context, none) (Version, error) {
		return Version{Level: Level, Orca: s.options.Release, Window: s.options.Window}, nil
	})
	query(s, recoverRoute, func(ctx context.Context, _ none) (chat.Recovered, error) { return h.Recover(ctx) })
	query(s, olderFilesRoute, func(ctx context.Context, _ none) (chat.OlderFiles, error) { return h.OlderFiles(ctx) })
	query(s, deleteOlderFilesRoute, func(ctx context.Context, _ none) (chat.OlderFiles, error) { return h.DeleteOlderFiles(ctx) })
}

// Version asks the host about itself. It is also the way to learn that one runs.
func (c *Client) Version(ctx context.Context) (Version, error) {
	return ask(ctx, c, versionRoute, none{})
}

// Recover is [host.Host.Recover].
func (c *Client) Recover(ctx context.Context) (chat.Recovered, error) {
	return ask(ctx, c, recoverRoute, none{})
}

// OlderFiles is [host.Host.OlderFiles].
func (c *Client) OlderFiles(ctx context.Context) (chat.OlderFiles, error) {
	return ask(ctx, c, olderFilesRoute, none{})
}

// DeleteOlderFiles is [host.Host.DeleteOlderFiles].
func (c *Client) DeleteOlderFiles(ctx context.Context) (chat.OlderFiles, error) {
	return ask(ctx, c, deleteOlderFilesRoute, none{})
}
