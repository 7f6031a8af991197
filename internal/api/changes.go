package api

import (
	"context"

	"orca/chat"
)

const (
	changesRoute    route[changesRequest, chat.Changes]  = "/v1/changes/read"
	revertRoute     route[revertRequest, none]           = "/v1/changes/revert"
	undoRevertRoute route[revertRequest, none]           = "/v1/changes/undo-revert"
	commitRoute     route[commitRequest, commitResponse] = "/v1/changes/commit"
	pushRoute       route[chatRequest, none]             = "/v1/changes/push"
)

type (
	changesRequest struct {
		Chat  chat.ID    `json:"chat"`
		Scope chat.Scope `json:"scope"`
	}
	revertRequest struct {
		Chat chat.ID `json:"chat"`
		Path string  `json:"path"`
	}
	commitRequest struct {
		Chat    chat.ID  `json:"chat"`
		Message string   `json:"message"`
		Paths   []string `json:"paths"` // null is all, and [] none
	}
	commitResponse struct {
		Hash string `json:"hash"`
	}
)

func (s *Server) addChangesRoutes() {
	h := s.host
	query(s, changesRoute, func(ctx context.Context, r changesRequest) (chat.Changes, error) {
		return h.Changes(ctx, r.Chat, r.Scope)
	})
	command(s, revertRoute, func(ctx context.Context, r revertRequest) error { return h.RevertFile(ctx, r.Chat, r.Path) })
	command(s, undoRevertRoute, func(ctx context.Context, r revertRequest) error { return h.UndoRevert(ctx, r.Chat, r.Path) })
	query(s, commitRoute, func(ctx context.Context, r commitRequest) (commitResponse, error) {
		hash, err := h.Commit(ctx, r.Chat, r.Message, r.Paths)
		return commitResponse{hash}, err
	})
	command(s, pushRoute, onChat(h.Push))
}

// Changes is [host.Host.Changes].
func (c *Client) Changes(ctx context.Context, id chat.ID, scope chat.Scope) (chat.Changes, error) {
	return ask(ctx, c, changesRoute, changesRequest{id, scope})
}

// RevertFile is [host.Host.RevertFile].
func (c *Client) RevertFile(ctx context.Context, id chat.ID, path string) error {
	return tell(ctx, c, revertRoute, revertRequest{id, path})
}

// UndoRevert is [host.Host.UndoRevert].
func (c *Client) UndoRevert(ctx context.Context, id chat.ID, path string) error {
	return tell(ctx, c, undoRevertRoute, revertRequest{id, path})
}

// Commit is [host.Host.Commit].
func (c *Client) Commit(ctx context.Context, id chat.ID, message string, paths []string) (hash string, err error) {
	response, err := ask(ctx, c, commitRoute, commitRequest{id, message, paths})
	return response.Hash, err
}

// Push is [host.Host.Push].
func (c *Client) Push(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, pushRoute, chatRequest{id})
}
