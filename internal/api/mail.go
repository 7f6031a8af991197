package api

import (
	"context"

	"orca/chat"
)

const (
	sendMailRoute    route[mailRequest, none]          = "/v1/mail/send"
	setWorkersRoute  route[workersRequest, none]       = "/v1/chat/set-workers"
	startWorkerRoute route[workerRequest, chat.Record] = "/v1/workers/start"
	peersRoute       route[chatRequest, listResponse]  = "/v1/workers/peers"
)

type (
	mailRequest struct {
		Chat     chat.ID `json:"chat"`
		From     chat.ID `json:"from,omitempty"`
		ClientID string  `json:"clientId"`
		Text     string  `json:"text"`
	}
	workersRequest struct {
		Chat    chat.ID `json:"chat"`
		Workers bool    `json:"workers"`
	}
	workerRequest struct {
		Chat     chat.ID `json:"chat"`
		ClientID string  `json:"clientId"`
		chat.Job
	}
)

func (s *Server) addMailRoutes() {
	h := s.host
	command(s, sendMailRoute, func(ctx context.Context, r mailRequest) error {
		return h.SendMail(ctx, r.From, r.Chat, r.ClientID, r.Text)
	})
	command(s, setWorkersRoute, func(ctx context.Context, r workersRequest) error { return h.SetWorkers(ctx, r.Chat, r.Workers) })
	query(s, startWorkerRoute, func(ctx context.Context, r workerRequest) (chat.Record, error) {
		return h.StartWorker(ctx, r.Chat, r.ClientID, r.Job)
	})
	query(s, peersRoute, func(ctx context.Context, r chatRequest) (listResponse, error) {
		chats, err := h.Peers(ctx, r.Chat)
		return listResponse{chats}, err
	})
}

// SendMail is [host.Host.SendMail].
func (c *Client) SendMail(ctx context.Context, from, to chat.ID, clientID, text string) error {
	return tell(ctx, c, sendMailRoute, mailRequest{to, from, clientID, text})
}

// SetWorkers is [host.Host.SetWorkers].
func (c *Client) SetWorkers(ctx context.Context, id chat.ID, on bool) error {
	return tell(ctx, c, setWorkersRoute, workersRequest{id, on})
}

// StartWorker is [host.Host.StartWorker].
func (c *Client) StartWorker(ctx context.Context, parent chat.ID, clientID string, job chat.Job) (chat.Record, error) {
	return ask(ctx, c, startWorkerRoute, workerRequest{parent, clientID, job})
}

// Peers is [host.Host.Peers].
func (c *Client) Peers(ctx context.Context, id chat.ID) ([]chat.Summary, error) {
	response, err := ask(ctx, c, peersRoute, chatRequest{id})
	return response.Chats, err
}
