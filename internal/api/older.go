package api

import (
	"context"

	"orca/chat"
)

const (
	olderFilesRoute       route[none, chat.OlderFiles] = "/v1/journal/older"
	deleteOlderFilesRoute route[none, chat.OlderFiles] = "/v1/journal/older/delete"
)

func (s *Server) addOlderRoutes() {
	query(s, olderFilesRoute, func(ctx context.Context, _ none) (chat.OlderFiles, error) { return s.host.OlderFiles(ctx) })
	query(s, deleteOlderFilesRoute, func(ctx context.Context, _ none) (chat.OlderFiles, error) { return s.host.DeleteOlderFiles(ctx) })
}

// OlderFiles is [host.Host.OlderFiles].
func (c *Client) OlderFiles(ctx context.Context) (chat.OlderFiles, error) {
	return ask(ctx, c, olderFilesRoute, none{})
}

// DeleteOlderFiles is [host.Host.DeleteOlderFiles].
func (c *Client) DeleteOlderFiles(ctx context.Context) (chat.OlderFiles, error) {
	return ask(ctx, c, deleteOlderFilesRoute, none{})
}
