package api

import (
	"context"
	"slices"
	"sync"

	"orca/chat"
)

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

// WatchSince is [host.Host.WatchSince].
func (c *Client) WatchSince(id chat.ID, point chat.Point) *Watch {
	return &Watch{client: c, id: id, point: point}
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
