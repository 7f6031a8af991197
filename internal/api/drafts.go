package api

import (
	"context"

	"orca/chat"
)

const (
	draftRoute     route[chatRequest, chat.Content]   = "/v1/draft/read"
	saveDraftRoute route[draftRequest, none]          = "/v1/draft/save"
	attachRoute    route[attachRequest, chat.Image]   = "/v1/image/attach"
	imageRoute     route[imageRequest, imageResponse] = "/v1/image/read"
)

type (
	draftRequest struct {
		Chat chat.ID `json:"chat"`
		chat.Content
	}
	attachRequest struct {
		Chat chat.ID `json:"chat"`
		Name string  `json:"name"`
		Data []byte  `json:"data"`
	}
	imageRequest struct {
		Chat  chat.ID `json:"chat"`
		Image string  `json:"image"`
	}
	imageResponse struct {
		Data []byte `json:"data"`
	}
)

func (s *Server) addDraftRoutes() {
	h := s.host
	query(s, draftRoute, func(ctx context.Context, r chatRequest) (chat.Content, error) { return h.Draft(ctx, r.Chat) })
	command(s, saveDraftRoute, func(ctx context.Context, r draftRequest) error { return h.SaveDraft(ctx, r.Chat, r.Content) })
	query(s, attachRoute, func(ctx context.Context, r attachRequest) (chat.Image, error) {
		return h.Attach(ctx, r.Chat, r.Name, r.Data)
	})
	query(s, imageRoute, func(ctx context.Context, r imageRequest) (imageResponse, error) {
		data, err := h.Image(ctx, r.Chat, r.Image)
		return imageResponse{data}, err
	})
}

// Draft is [host.Host.Draft].
func (c *Client) Draft(ctx context.Context, id chat.ID) (chat.Content, error) {
	return ask(ctx, c, draftRoute, chatRequest{id})
}

// SaveDraft is [host.Host.SaveDraft].
func (c *Client) SaveDraft(ctx context.Context, id chat.ID, draft chat.Content) error {
	return tell(ctx, c, saveDraftRoute, draftRequest{id, draft})
}

// Attach is [host.Host.Attach].
func (c *Client) Attach(ctx context.Context, id chat.ID, name string, data []byte) (chat.Image, error) {
	return ask(ctx, c, attachRoute, attachRequest{id, name, data})
}

// Image is [host.Host.Image].
func (c *Client) Image(ctx context.Context, id chat.ID, image string) ([]byte, error) {
	response, err := ask(ctx, c, imageRoute, imageRequest{id, image})
	return response.Data, err
}
