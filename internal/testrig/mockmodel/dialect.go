package mockmodel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// routes has each vendor's API. A dialect is a decoder and a player.
func (s *Server) routes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("POST /v1/chat/completions", s.handler(decodeCompletions))
	routes.Handle("POST /v1/responses", s.handler(decodeResponses))
	routes.Handle("POST /v1/messages", s.handler(decodeMessages))
	routes.HandleFunc("POST /v1/messages/count_tokens", func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, messagesUsage{Input: InputTokens})
	})
	routes.HandleFunc("POST /v1beta/models/{call}", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.PathValue("call"), ":countTokens") {
			writeJSON(w, http.StatusOK, map[string]int{"totalTokens": InputTokens})
		} else {
			s.handler(decodeGemini)(w, r)
		}
	})
	return routes
}

// decoder reads one call, and returns the player that will answer it on w.
type decoder func(w http.ResponseWriter, r *http.Request) (Request, player, error)

// player puts one reply into an API's words. It gets begin, then the reply's
// steps, then fail or end, unless the connection is dropped first.
type player interface {
	// aside returns the reply that the agent expects to a side request.
	aside(Side) Reply
	// translate returns the call of the agent's own tool that does something.
	translate(action) Step

	// begin must write nothing, so that a failure can still set the status.
	begin(outline)
	say(text string)
	think(text string)
	call(tool, arguments string)
	fail(failure)
	end()
}

// outline is what is known of a reply before it plays.
type outline struct {
	id       string // unique, also among servers
	tokens   int    // of input
	calls    bool
	declined bool
}

func (r Reply) outline(id string) outline {
	o := outline{id: id, tokens: InputTokens}
	for _, step := range r {
		o.tokens = cmp.Or(step.tokens, o.tokens)
		o.calls = o.calls || step.kind == calling || step.kind == acting
		o.declined = o.declined || step.kind == declining
	}
	return o
}

func (r Reply) play(ctx context.Context, w http.ResponseWriter, p player, id string) {
	p.begin(r.outline(id))
	for _, step := range r {
		if step.kind == acting {
			step = p.translate(step.action)
		}
		switch step.kind {
		case saying:
			p.say(step.text)
		case thinking:
			p.think(step.text)
		case calling:
			p.call(step.name, step.text)
		case heading:
			w.Header().Set(step.name, step.text)
		case failing:
			p.fail(step.failure)
			return
		case cutting:
			panic(http.ErrAbortHandler)
		case pausing:
			select {
			case <-step.pause:
			case <-ctx.Done():
				return
			}
		default: // the outline has it
		}
	}
	p.end()
}

// callWith is Call for arguments that are all text.
func callWith(tool string, arguments map[string]string) Step {
	text, _ := json.Marshal(arguments) // strings always encode
	return Call(tool, string(text))
}

// Neither writeJSON nor writeEvent minds an agent that has hung up.

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// writeEvent sends a server-sent event at once. Its name may be empty.
func writeEvent(w http.ResponseWriter, name string, body any) {
	w.Header().Set("Content-Type", "text/event-stream")
	if name != "" {
		_, _ = fmt.Fprintf(w, "event: %s\n", name)
	}
	data, _ := json.Marshal(body)
	_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
	_ = http.NewResponseController(w).Flush()
}
