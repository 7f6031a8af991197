package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"orca/chat"
)

// measureStatuses has every listed chat begin a turn in one update, and end it in the next.
func measureStatuses(r *rig) {
	s := r.stage(tenfold)
	s.serve()
	listed := get(s.client.List(r.ctx, false))
	feed := s.takeOverStatuses()
	w := s.show(layout{Chat: s.Short})

	costs, most := map[chat.Status][]time.Duration{}, 0
	for round := range scaled(r, 7, 3) {
		for _, status := range []chat.Status{chat.Working, chat.Idle} {
			for i := range listed {
				turn(&listed[i], status, round)
			}
			update := get(json.Marshal(chat.Statuses{Changed: listed}))
			w.rest(pastBlinking)
			before := len(w.Frames())
			costs[status] = append(costs[status], get(w.Cost(r.ctx, sidebarArea, func() { feed <- update })))
			w.rest(pastBlinking)
			most = max(most, len(w.Frames())-before)
		}
	}
	work := fmt.Sprintf("%d statuses at once", len(listed))
	r.add(line{work, "one refresh", fmt.Sprint(most, " at most"), atMost(most, 1)})
	r.addTime(work+", to working: UI", median(costs[chat.Working]), 16*time.Millisecond)
	r.addTime(work+", to done: UI", median(costs[chat.Idle]), 16*time.Millisecond)
}

// turn changes a summary as a host does when a turn begins or completes. Its row moves to the top.
func turn(c *chat.Summary, status chat.Status, round int) {
	now := time.Now()
	c.Status, c.Since, c.Active, c.Trouble = status, now, now, nil
	if c.Unread = status == chat.Idle; c.Unread {
		c.Verdict, c.Preview = chat.Completed, fmt.Sprintf("Step %d of %s is done.", round+1, c.Name)
	}
}

// takeOverStatuses stands between a host and its clients, since thousands of agents don't fit on a machine.
// The host answers the first read of the statuses, and each later one gets the next update from the channel.
func (s *stage) takeOverStatuses() chan<- []byte {
	front, back := filepath.Join(s.profile, "host.sock"), filepath.Join(s.profile, "back.sock")
	must(os.Rename(front, back))
	protocols := new(http.Protocols)
	protocols.SetHTTP1(true)
	protocols.SetUnencryptedHTTP2(true)
	proxy := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", r.In.Host },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
		Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", back)
		}},
	}
	updates := make(chan []byte, 1)
	var listed atomic.Bool
	server := &http.Server{Protocols: protocols, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/chats/watch" || !listed.Swap(true) {
			proxy.ServeHTTP(w, r)
			return
		}
		select {
		case update := <-updates:
			_, _ = w.Write(update) // else the row waits in vain, and fails
		case <-r.Context().Done():
		}
	})}
	listener := get(net.Listen("unix", front))
	go func() { _ = server.Serve(listener) }() // until it is closed
	s.cleanup(func() { _ = server.Close() })
	return updates
}
