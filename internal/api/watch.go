package api

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"orca/chat"
)

const (
	statusesRoute route[statusesRequest, statusesResponse] = "/v1/chats/watch"
	historyRoute  route[historyRequest, chat.Update]       = "/v1/history/watch"
)

// A watch is a request that is answered when there is news. It carries how far
// its reader has got, so the server keeps nothing between two of them.
type (
	historyRequest struct {
		Chat  chat.ID     `json:"chat"`
		Since chat.Point  `json:"since,omitzero"`
		Page  *chat.Range `json:"page,omitempty"`
	}
	statusesRequest struct {
		Cursor string `json:"cursor,omitempty"`
	}
	statusesResponse struct {
		chat.Statuses
		Cursor string `json:"cursor"`
		// Fresh says that Changed is the whole list.
		Fresh bool `json:"fresh,omitempty"`
	}
)

func (s *Server) addWatchRoutes() {
	query(s, statusesRoute, s.nextStatuses)
	query(s, historyRoute, s.nextUpdate)
}

func (s *Server) nextStatuses(ctx context.Context, r statusesRequest) (statusesResponse, error) {
	var version uint64
	if digits, known := strings.CutPrefix(r.Cursor, s.instance+"."); known {
		version, _ = strconv.ParseUint(digits, 10, 64) // a spoilt cursor starts afresh
	}
	watch := s.host.WatchStatusesSince(version)
	statuses, err := untilClosed(ctx, s, watch.Next)
	cursor := s.instance + "." + strconv.FormatUint(watch.Version(), 10)
	return statusesResponse{Statuses: statuses, Cursor: cursor, Fresh: version == 0}, err
}

func (s *Server) nextUpdate(ctx context.Context, r historyRequest) (chat.Update, error) {
	watch := s.host.WatchSince(r.Chat, r.Since)
	if r.Page != nil {
		watch.Load(*r.Page)
	}
	return untilClosed(ctx, s, watch.Next)
}

// untilClosed waits for news for as long as both the client and the server last.
func untilClosed[News any](ctx context.Context, s *Server, next func(context.Context) (News, error)) (News, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.watching, cancel)()
	news, err := next(ctx)
	if err != nil && s.watching.Err() != nil {
		err = chat.Refuse(chat.HostClosed, chat.Facts{})
	}
	return news, err
}

// StatusWatch is a [host.StatusWatch] that outlives its host: after an error,
// Next goes on with whichever host owns the profile by then.
type StatusWatch struct {
	client *Client
	cursor string
	listed map[chat.ID]bool
}

// WatchStatuses is [host.Host.WatchStatuses].
func (c *Client) WatchStatuses() *StatusWatch {
	return &StatusWatch{client: c, listed: map[chat.ID]bool{}}
}

// Next is [host.StatusWatch.Next].
func (w *StatusWatch) Next(ctx context.Context) (chat.Statuses, error) {
	news, err := ask(ctx, w.client, statusesRoute, statusesRequest{w.cursor})
	if err != nil {
		return chat.Statuses{}, err
	}
	if news.Fresh { // so the host doesn't know what this reader holds
		for _, summary := range news.Changed {
			delete(w.listed, summary.ID)
		}
		for id := range w.listed {
			news.Removed = append(news.Removed, id)
		}
	}
	for _, id := range news.Removed {
		delete(w.listed, id)
	}
	for _, summary := range news.Changed {
		w.listed[summary.ID] = true
	}
	w.cursor, news.Changed = news.Cursor, w.client.markUnknown(news.Changed)
	return news.Statuses, nil
}

// Watch is a [host.Watch] that outlives its host, with no gap and no repeat.
type Watch struct {
	client *Client
	id     chat.ID
	point  chat.Point

	mu     sync.Mutex
	wanted []chat.Range
	// giveUp ends a request that waits for news and asks for no page.
	giveUp context.CancelFunc
}

// Watch is [host.Host.Watch].
func (c *Client) Watch(id chat.ID, first chat.Range) *Watch {
	return &Watch{client: c, id: id, wanted: []chat.Range{first}}
}

// Load is [host.Watch.Load].
func (w *Watch) Load(page chat.Range) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.wanted, page) {
		w.wanted = append(w.wanted, page)
	}
	if w.giveUp != nil {
		w.giveUp()
	}
}

// Next is [host.Watch.Next].
func (w *Watch) Next(ctx context.Context) (chat.Update, error) {
	for {
		attempt, cancel := context.WithCancel(ctx)
		page := w.begin(cancel)
		update, err := ask(attempt, w.client, historyRoute, historyRequest{w.id, w.point, page})
		givenUp := attempt.Err() != nil && ctx.Err() == nil
		cancel()
		if err == nil {
			w.delivered(update, page)
			return update, nil
		}
		if !givenUp {
			return chat.Update{}, err
		}
	}
}

// begin returns the page that the next request asks for, if any.
func (w *Watch) begin(giveUp context.CancelFunc) *chat.Range {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.wanted) > 0 {
		return new(w.wanted[0])
	}
	w.giveUp = giveUp
	return nil
}

func (w *Watch) delivered(update chat.Update, page *chat.Range) {
	w.point = update.Point
	if page != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.wanted = w.wanted[1:]
	}
}
