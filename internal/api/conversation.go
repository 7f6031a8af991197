package api

import (
	"cmp"
	"context"

	"orca/chat"
)

const (
	sendRoute     route[sendRequest, none]          = "/v1/chat/send"
	retryRoute    route[itemRequest, none]          = "/v1/chat/retry"
	laterRoute    route[laterRequest, none]         = "/v1/chat/send-later"
	wholeRoute    route[itemRequest, chat.Item]     = "/v1/history/item"
	cardsRoute    route[chatRequest, cardsResponse] = "/v1/chat/cards"
	answerRoute   route[answerRequest, none]        = "/v1/chat/answer"
	stopRoute     route[chatRequest, none]          = "/v1/chat/stop"
	stopTaskRoute route[itemRequest, none]          = "/v1/chat/stop-task"
	discoverRoute route[chatRequest, chat.Offer]    = "/v1/chat/discover"
	optionsRoute  route[optionsRequest, none]       = "/v1/chat/set-options"
	goalRoute     route[goalRequest, none]          = "/v1/chat/set-goal"
	afreshRoute   route[chatRequest, none]          = "/v1/chat/start-afresh"
	rewindRoute   route[rewindRequest, none]        = "/v1/chat/rewind"
	forkRoute     route[forkRequest, chat.Record]   = "/v1/chat/fork"
)

type (
	sendRequest struct {
		Chat     chat.ID `json:"chat"`
		ClientID string  `json:"clientId"`
		chat.Content
	}
	laterRequest struct {
		Chat  chat.ID     `json:"chat"`
		Later *chat.Later `json:"later"`
	}
	cardsResponse struct {
		Cards []chat.Item `json:"cards,omitempty"`
	}
	answerRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position"`
		Answer   chat.Answer   `json:"answer"`
	}
	optionsRequest struct {
		Chat    chat.ID      `json:"chat"`
		Options chat.Options `json:"options"`
	}
	goalRequest struct {
		Chat chat.ID    `json:"chat"`
		Goal *chat.Goal `json:"goal"`
	}
	rewindRequest struct {
		sendRequest
		Position chat.Position `json:"position"`
	}
	forkRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position"`
		Name     string        `json:"name,omitempty"`
	}
)

func (s *Server) addConversationRoutes() {
	h := s.host
	command(s, sendRoute, func(ctx context.Context, r sendRequest) error { return h.Send(ctx, r.Chat, r.ClientID, r.Content) })
	command(s, retryRoute, func(ctx context.Context, r itemRequest) error { return h.Retry(ctx, r.Chat, r.Position) })
	command(s, laterRoute, func(ctx context.Context, r laterRequest) error { return h.SendLater(ctx, r.Chat, r.Later) })
	query(s, wholeRoute, func(ctx context.Context, r itemRequest) (chat.Item, error) { return h.Whole(ctx, r.Chat, r.Position) })
	query(s, cardsRoute, func(ctx context.Context, r chatRequest) (cardsResponse, error) {
		cards, err := h.Cards(ctx, r.Chat)
		return cardsResponse{cards}, err
	})
	command(s, answerRoute, func(ctx context.Context, r answerRequest) error { return h.Answer(ctx, r.Chat, r.Position, r.Answer) })
	command(s, stopRoute, onChat(h.Stop))
	command(s, stopTaskRoute, func(ctx context.Context, r itemRequest) error { return h.StopTask(ctx, r.Chat, r.Position) })
	query(s, discoverRoute, func(ctx context.Context, r chatRequest) (chat.Offer, error) { return h.Discover(ctx, r.Chat) })
	command(s, optionsRoute, func(ctx context.Context, r optionsRequest) error { return h.SetOptions(ctx, r.Chat, r.Options) })
	command(s, goalRoute, func(ctx context.Context, r goalRequest) error { return h.SetGoal(ctx, r.Chat, r.Goal) })
	command(s, afreshRoute, onChat(h.StartAfresh))
	command(s, rewindRoute, func(ctx context.Context, r rewindRequest) error {
		return h.Rewind(ctx, r.Chat, r.Position, r.ClientID, r.Content)
	})
	query(s, forkRoute, func(ctx context.Context, r forkRequest) (chat.Record, error) {
		return h.Fork(ctx, r.Chat, cmp.Or(r.Position, chat.End), r.Name)
	})
}

// Send is [host.Host.Send].
func (c *Client) Send(ctx context.Context, id chat.ID, clientID string, content chat.Content) error {
	return tell(ctx, c, sendRoute, sendRequest{id, clientID, content})
}

// Retry is [host.Host.Retry].
func (c *Client) Retry(ctx context.Context, id chat.ID, position chat.Position) error {
	return tell(ctx, c, retryRoute, itemRequest{id, position})
}

// SendLater is [host.Host.SendLater].
func (c *Client) SendLater(ctx context.Context, id chat.ID, later *chat.Later) error {
	return tell(ctx, c, laterRoute, laterRequest{id, later})
}

// Whole is [host.Host.Whole].
func (c *Client) Whole(ctx context.Context, id chat.ID, position chat.Position) (chat.Item, error) {
	return ask(ctx, c, wholeRoute, itemRequest{id, position})
}

// Cards is [host.Host.Cards].
func (c *Client) Cards(ctx context.Context, id chat.ID) ([]chat.Item, error) {
	response, err := ask(ctx, c, cardsRoute, chatRequest{id})
	return response.Cards, err
}

// Answer is [host.Host.Answer].
func (c *Client) Answer(ctx context.Context, id chat.ID, position chat.Position, answer chat.Answer) error {
	return tell(ctx, c, answerRoute, answerRequest{id, position, answer})
}

// Stop is [host.Host.Stop].
func (c *Client) Stop(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, stopRoute, chatRequest{id})
}

// StopTask is [host.Host.StopTask].
func (c *Client) StopTask(ctx context.Context, id chat.ID, position chat.Position) error {
	return tell(ctx, c, stopTaskRoute, itemRequest{id, position})
}

// Discover is [host.Host.Discover].
func (c *Client) Discover(ctx context.Context, id chat.ID) (chat.Offer, error) {
	return ask(ctx, c, discoverRoute, chatRequest{id})
}

// SetOptions is [host.Host.SetOptions].
func (c *Client) SetOptions(ctx context.Context, id chat.ID, options chat.Options) error {
	return tell(ctx, c, optionsRoute, optionsRequest{id, options})
}

// SetGoal is [host.Host.SetGoal].
func (c *Client) SetGoal(ctx context.Context, id chat.ID, goal *chat.Goal) error {
	return tell(ctx, c, goalRoute, goalRequest{id, goal})
}

// StartAfresh is [host.Host.StartAfresh].
func (c *Client) StartAfresh(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, afreshRoute, chatRequest{id})
}

// Rewind is [host.Host.Rewind].
func (c *Client) Rewind(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content) error {
	return tell(ctx, c, rewindRoute, rewindRequest{sendRequest{id, clientID, content}, position})
}

// Fork is [host.Host.Fork].
func (c *Client) Fork(ctx context.Context, id chat.ID, position chat.Position, name string) (chat.Record, error) {
	return ask(ctx, c, forkRoute, forkRequest{id, position, name})
}
