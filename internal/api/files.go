package api

import (
	"context"

	"orca/chat"
)

const (
	findFilesRoute route[findRequest, chat.Files]    = "/v1/files/find"
	foldersRoute   route[typedRequest, chat.Folders] = "/v1/files/folders"
)

type (
	findRequest struct {
		Dir   string `json:"dir"`
		Query string `json:"query"`
	}
	typedRequest struct {
		Typed string `json:"typed"`
	}
)

func (s *Server) addFileRoutes() {
	h := s.host
	query(s, findFilesRoute, func(ctx context.Context, r findRequest) (chat.Files, error) { return h.Files(ctx, r.Dir, r.Query) })
	query(s, foldersRoute, func(ctx context.Context, r typedRequest) (chat.Folders, error) { return h.Folders(ctx, r.Typed) })
}

// Files is [host.Host.Files].
func (c *Client) Files(ctx context.Context, dir, query string) (chat.Files, error) {
	return ask(ctx, c, findFilesRoute, findRequest{dir, query})
}

// Folders is [host.Host.Folders].
func (c *Client) Folders(ctx context.Context, typed string) (chat.Folders, error) {
	return ask(ctx, c, foldersRoute, typedRequest{typed})
}
