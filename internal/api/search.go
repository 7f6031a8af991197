package api

import (
	"context"

	"orca/chat"
)

const (
	searchRoute      route[chat.Query, chat.Results]                = "/v1/history/search"
	occurrencesRoute route[occurrencesRequest, occurrencesResponse] = "/v1/history/find"
)

type (
	occurrencesRequest struct {
		Chat chat.ID       `json:"chat"`
		Text string        `json:"text"`
		From chat.Position `json:"from"`
	}
	occurrencesResponse struct {
		Items []chat.Occurrences `json:"items,omitempty"`
	}
)

func (s *Server) addSearchRoutes() {
	query(s, searchRoute, s.host.Search)
	query(s, occurrencesRoute, func(ctx context.Context, r occurrencesRequest) (occurrencesResponse, error) {
		items, err := s.host.Find(ctx, r.Chat, r.Text, r.From)
		return occurrencesResponse{items}, err
	})
}

// Search is [host.Host.Search].
func (c *Client) Search(ctx context.Context, query chat.Query) (chat.Results, error) {
	return ask(ctx, c, searchRoute, query)
}

// Find is [host.Host.Find].
func (c *Client) Find(ctx context.Context, id chat.ID, text string, from chat.Position) ([]chat.Occurrences, error) {
	response, err := ask(ctx, c, occurrencesRoute, occurrencesRequest{id, text, from})
	return response.Items, err
}
