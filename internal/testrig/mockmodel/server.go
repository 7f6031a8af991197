// Package mockmodel is a scripted stand-in for Anthropic's Messages API on
// loopback, so that tests can run a real agent with no account or network.
package mockmodel

import (
	"encoding/json"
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
	requests       []Request
}

// Start returns a server that lasts as long as the test.
func Start(t testing.TB) *Server {
	s := &Server{}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", s.answer)
	server := httptest.NewServer(routes)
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

// Always gives every request this reply, retries too. Nil returns to the script.
func (s *Server) Always(reply Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.always = reply
}

// Requests returns all requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Last returns the latest request, which holds the whole conversation.
func (s *Server) Last() Request {
	if requests := s.Requests(); len(requests) > 0 {
		return requests[len(requests)-1]
	}
	return Request{}
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	var body requestBody
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	reply, number := s.next(body.request(r.Header.Get("x-claude-code-agent-id") != ""))
	// The address keeps ids apart when a session moves to another server.
	id := fmt.Sprintf("%s_%d", s.URL[strings.LastIndex(s.URL, ":")+1:], number)
	play(r.Context(), w, reply, id, body)
}

func (s *Server) next(request Request) (Reply, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	script := &s.main
	if request.Subagent {
		script = &s.subagent
	}
	reply := Reply{Say(Unscripted)}
	switch {
	case s.always != nil:
		reply = s.always
	case request.Compaction:
		reply = Reply{Say("<analysis>Scripted.</analysis><summary>A scripted conversation.</summary>")}
	case len(*script) > 0:
		reply, *script = (*script)[0], (*script)[1:]
	}
	return reply, len(s.requests)
}
