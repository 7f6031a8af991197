package api

import "context"

const queueingRoute route[none, queueingResponse] = "/v1/queue/setting"

type queueingResponse struct {
	Queueing bool `json:"queueing"`
}

func (s *Server) answerQueueing(ctx context.Context, _ none) (queueingResponse, error) {
	queueing, err := s.host.Queueing(ctx)
	return queueingResponse{queueing}, err
}

// Queueing is [host.Host.Queueing].
func (c *Client) Queueing(ctx context.Context) (bool, error) {
	response, err := ask(ctx, c, queueingRoute, none{})
	return response.Queueing, err
}
