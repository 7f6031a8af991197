package bench

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"orca/chat"
)

// measureStatuses changes every listed chat while the window's next read of the statuses is held back.
func measureStatuses(r *rig) {
	s := r.stage(tenfold)
	s.serve()
	gate := s.gateStatuses()
	w := s.show(layout{Chat: s.Short, Collapsed: s.projects()})
	listed := get(s.client.List(r.ctx, false))
	gate.shut.Store(true)
	must(s.client.Rename(r.ctx, s.Largest, "Renamed")) // answers the read that has already passed

	var costs []time.Duration
	most := 0
	for round := range scaled(r, 7, 3) {
		s.renameAll(listed, fmt.Sprint(round, " "))
		w.rest(pastBlinking)
		before := len(w.Frames())
		costs = append(costs, get(w.Cost(r.ctx, sidebarArea, func() { gate.pass <- struct{}{} })).Whole)
		w.rest(pastBlinking)
		most = max(most, len(w.Frames())-before)
	}
	work := fmt.Sprintf("%d statuses at once", len(listed))
	r.add(line{work, "one refresh", fmt.Sprint(most, " at most"), atMost(most, 1)})
	r.addTime(work+": UI", median(costs), 16*time.Millisecond)
}

// renameAll renames many at a time, so that they share their syncs.
func (s *stage) renameAll(chats []chat.Summary, prefix string) {
	for some := range slices.Chunk(chats, 100) {
		done := make(chan error, len(some))
		for _, c := range some {
			go func() { done <- s.client.Rename(s.ctx, c.ID, prefix+c.Name) }()
		}
		for range some {
			must(<-done)
		}
	}
}

// gate stands between a host and its clients. While it is shut, each read of the statuses waits for a pass.
type gate struct {
	shut atomic.Bool
	pass chan struct{}
}

func (s *stage) gateStatuses() *gate {
	g := &gate{pass: make(chan struct{}, 1)}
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
	server := &http.Server{Protocols: protocols, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/chats/watch" && g.shut.Load() {
			select {
			case <-g.pass:
			case <-r.Context().Done():
			}
		}
		proxy.ServeHTTP(w, r)
	})}
	listener := get(net.Listen("unix", front))
	go func() { _ = server.Serve(listener) }() // until it is closed
	s.cleanup(func() { _ = server.Close() })
	return g
}
