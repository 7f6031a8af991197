package api

import (
	"cmp"
	"context"

	"orca/chat"
)

const (
	previewRestoreRoute route[restoreRequest, chat.Restoration]     = "/v1/restore/preview"
	restoreRoute        route[restoreRequest, chat.Restoration]     = "/v1/restore/apply"
	rewindFilesRoute    route[rewindFilesRequest, chat.Restoration] = "/v1/restore/rewind"
)

type (
	// restoreRequest without a position undoes the last restore.
	restoreRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position,omitempty"`
		Key      string        `json:"key,omitempty"`
	}
	rewindFilesRequest struct {
		rewindRequest
		Key string `json:"key"`
	}
)

func (s *Server) addRestoreRoutes() {
	h := s.host
	query(s, previewRestoreRoute, func(ctx context.Context, r restoreRequest) (chat.Restoration, error) {
		return h.PreviewRestore(ctx, r.Chat, cmp.Or(r.Position, chat.End))
	})
	query(s, restoreRoute, func(ctx context.Context, r restoreRequest) (chat.Restoration, error) {
		return h.Restore(ctx, r.Chat, cmp.Or(r.Position, chat.End), r.Key)
	})
	query(s, rewindFilesRoute, func(ctx context.Context, r rewindFilesRequest) (chat.Restoration, error) {
		return h.RewindWithFiles(ctx, r.Chat, r.Position, r.ClientID, r.Content, r.Key)
	})
}

// PreviewRestore is [host.Host.PreviewRestore].
func (c *Client) PreviewRestore(ctx context.Context, id chat.ID, position chat.Position) (chat.Restoration, error) {
	return ask(ctx, c, previewRestoreRoute, restoreRequest{Chat: id, Position: position})
}

// Restore is [host.Host.Restore].
func (c *Client) Restore(ctx context.Context, id chat.ID, position chat.Position, key string) (chat.Restoration, error) {
	return ask(ctx, c, restoreRoute, restoreRequest{id, position, key})
}

// RewindWithFiles is [host.Host.RewindWithFiles].
func (c *Client) RewindWithFiles(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content, key string) (chat.Restoration, error) {
	return ask(ctx, c, rewindFilesRoute, rewindFilesRequest{rewindRequest{sendRequest{id, clientID, content}, position}, key})
}
