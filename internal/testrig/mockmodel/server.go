// Package mockmodel is a scripted stand-in for the APIs that agents call, on
// loopback, so that tests can run a real agent with no account or network.
// One script plays in whichever API's dialect the agent speaks.
package mockmodel

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Unscripted is the reply to a request that the script has nothing left for.
const Unscripted = "Nothing more is scripted."

// Server answers each request with the next reply of its script.
type Server struct {
	URL string

	mu             sync.Mutex
	main, subagent []Reply
	always         Reply
	requests, side []Request
}

// Start returns a server that lasts as long as the test.
func Start(t testing.TB) *Server {
	s := &Server{}
	server := httptest.NewServer(s.routes())
	t.Cleanup(func() {
		server.CloseClientConnections() // ends paused replies
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Script adds replies for the main conversation. A turn takes one for each
// round of tool calls and one more to end.
func (s *Server) Script(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.main = append(s.main, replies...)
}

// ScriptSubagent adds replies for subagents, which ask at the same time.
func (s *Server) ScriptSubagent(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.subagent = append(s.subagent, replies...)
}

// Always gives every request this reply, retries and compaction too, but no
// other side request. Nil returns to the script.
func (s *Server) Always(reply Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.always = reply
}

// Requests returns the requests so far, oldest first, without side requests.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// SideRequests returns the requests so far that had this purpose, oldest first.
func (s *Server) SideRequests(purpose Side) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.side), func(r Request) bool { return r.Side != purpose })
}

// Last returns the latest of Requests, which holds the whole conversation.
func (s *Server) Last() Request {
	if requests := s.Requests(); len(requests) > 0 {
		return requests[len(requests)-1]
	}
	return Request{}
}

// handler answers the calls that decode reads.
func (s *Server) handler(decode decoder) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, p, err := decode(w, r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		reply, number := s.next(request, p)
		// The address keeps ids apart when a session moves to another server.
		id := fmt.Sprintf("%s_%d", r.Host[strings.LastIndex(r.Host, ":")+1:], number)
		reply.play(r.Context(), w, p, id)
	}
}

func (s *Server) next(request Request, p player) (reply Reply, number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if request.Side == "" {
		s.requests = append(s.requests, request)
	} else {
		s.side = append(s.side, request)
	}
	script := &s.main
	if request.Subagent {
		script = &s.subagent
	}
	switch {
	case s.always != nil && (request.Side == "" || request.Side == Compaction):
		reply = s.always
	case request.Side != "":
		reply = p.aside(request.Side)
	case len(*script) > 0:
		reply, *script = (*script)[0], (*script)[1:]
	default:
		reply = Reply{Say(Unscripted)}
	}
	return reply, len(s.requests) + len(s.side)
}
