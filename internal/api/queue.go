package api

import (
	"context"

	"orca/chat"
)

const (
	queueingRoute       route[none, queueingResponse] = "/v1/queue/setting"
	steerRoute          route[followUpRequest, none]  = "/v1/queue/steer"
	editFollowUpRoute   route[editRequest, none]      = "/v1/queue/edit"
	deleteFollowUpRoute route[followUpRequest, none]  = "/v1/queue/delete"
	resumeRoute         route[chatRequest, none]      = "/v1/queue/resume"
)

type (
	queueingResponse struct {
		Queueing bool `json:"queueing"`
	}
	followUpRequest struct {
		Chat     chat.ID `json:"chat"`
		FollowUp int64   `json:"followUp"`
	}
	editRequest struct {
		Chat     chat.ID `json:"chat"`
		FollowUp int64   `json:"followUp"`
		chat.Content
	}
)

func (s *Server) addQueueRoutes() {
	h := s.host
	query(s, queueingRoute, func(ctx context.Context, _ none) (queueingResponse, error) {
		queueing, err := h.Queueing(ctx)
		return queueingResponse{queueing}, err
	})
	command(s, steerRoute, func(ctx context.Context, r followUpRequest) error { return h.Steer(ctx, r.Chat, r.FollowUp) })
	command(s, editFollowUpRoute, func(ctx context.Context, r editRequest) error {
		return h.EditFollowUp(ctx, r.Chat, r.FollowUp, r.Content)
	})
	command(s, deleteFollowUpRoute, func(ctx context.Context, r followUpRequest) error {
		return h.DeleteFollowUp(ctx, r.Chat, r.FollowUp)
	})
	command(s, resumeRoute, onChat(h.Resume))
}

// Queueing is [host.Host.Queueing].
func (c *Client) Queueing(ctx context.Context) (bool, error) {
	response, err := ask(ctx, c, queueingRoute, none{})
	return response.Queueing, err
}

// Steer is [host.Host.Steer].
func (c *Client) Steer(ctx context.Context, id chat.ID, followUp int64) error {
	return tell(ctx, c, steerRoute, followUpRequest{id, followUp})
}

// EditFollowUp is [host.Host.EditFollowUp].
func (c *Client) EditFollowUp(ctx context.Context, id chat.ID, followUp int64, content chat.Content) error {
	return tell(ctx, c, editFollowUpRoute, editRequest{id, followUp, content})
}

// DeleteFollowUp is [host.Host.DeleteFollowUp].
func (c *Client) DeleteFollowUp(ctx context.Context, id chat.ID, followUp int64) error {
	return tell(ctx, c, deleteFollowUpRoute, followUpRequest{id, followUp})
}

// Resume is [host.Host.Resume].
func (c *Client) Resume(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, resumeRoute, chatRequest{id})
}
