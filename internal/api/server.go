package api

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"orca/chat"
	"orca/host"
)

// closeLimit is how long a closing server waits for answers under way.
const closeLimit = 2 * time.Second

// Options is what a server knows beyond its host.
type Options struct {
	Release string // Orca's version
	Window  bool   // the host runs in the window's process

	profile string // set by Serve
}

// Server serves one host.
type Server struct {
	host    *host.Host
	options Options
	cleanUp func()
	mux     *http.ServeMux
	http    *http.Server
	// instance tells this server's cursors from those of an earlier one.
	instance string
	// watching ends when Close begins.
	watching   context.Context
	endWatches context.CancelFunc
	served     chan struct{}
}

// Serve serves a host on the socket of its profile, whose lock the caller
// holds. Clients can connect once it returns. An error is a ProfileUnusable refusal.
func Serve(profile string, h *host.Host, options Options) (*Server, error) {
	place, err := placeOf(profile)
	if err != nil {
		return nil, unusable(profile, err)
	}
	listener, err := place.listen()
	if err != nil {
		return nil, unusable(profile, err)
	}
	options.profile = profile
	s := ServeOn(listener, h, options)
	s.cleanUp = place.clear
	return s, nil
}

// ServeOn serves a host, in HTTP/1.1 and unencrypted HTTP/2, to all who can
// connect to a listener. Close closes that.
func ServeOn(listener net.Listener, h *host.Host, options Options) *Server {
	s := &Server{host: h, options: options, cleanUp: func() {}, mux: http.NewServeMux(), instance: rand.Text(), served: make(chan struct{})}
	s.watching, s.endWatches = context.WithCancel(context.Background())
	s.addRoutes()
	s.http = &http.Server{
		Handler: s.mux, ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelError), Protocols: new(http.Protocols),
		// Each watch is a stream. The pings free what a client that vanished has left.
		HTTP2: &http.HTTP2Config{MaxConcurrentStreams: 10_000, SendPingTimeout: time.Minute, PingTimeout: time.Minute},
	}
	s.http.Protocols.SetHTTP1(true)
	s.http.Protocols.SetUnencryptedHTTP2(true)
	go func() {
		defer close(s.served)
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			slog.Error("socket failed", "error", err)
		}
	}()
	return s
}

// Close ends the watches and removes the socket. Call it after closing the
// host, so that no client reads the profile as abandoned while agents still
// run, and before releasing the profile.
func (s *Server) Close() {
	s.endWatches()
	ctx, cancel := context.WithTimeout(context.Background(), closeLimit)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // cuts off the clients that don't read
	}
	<-s.served
	s.cleanUp()
}

func unusable(profile string, err error) error {
	return chat.Refuse(chat.ProfileUnusable, chat.Facts{Path: profile, Detail: err.Error()})
}

// query serves a route that has an answer.
func query[Request, Response any](s *Server, path route[Request, Response], answer func(context.Context, Request) (Response, error)) {
	s.mux.HandleFunc(string(path), func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if refusal := decode(w, r, &request); refusal != nil {
			respond(w, http.StatusBadRequest, refusal)
		} else if response, err := answer(r.Context(), request); err != nil {
			respond(w, http.StatusConflict, chat.RefusalOf(err))
		} else {
			respond(w, http.StatusOK, response)
		}
	})
}

// command serves a route that only succeeds or is refused.
func command[Request any](s *Server, path route[Request, none], run func(context.Context, Request) error) {
	query(s, path, func(ctx context.Context, request Request) (none, error) { return none{}, run(ctx, request) })
}

// decode reads to the body's end, after which net/http notices a client that hangs up.
func decode[Request any](w http.ResponseWriter, r *http.Request, request *Request) *chat.Refusal {
	if r.Method != http.MethodPost {
		return chat.Refuse(chat.RequestInvalid, chat.Facts{Expected: http.MethodPost})
	}
	if r.ContentLength > maxRequest {
		return tooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge()
	}
	if refusal := understood[Request](r.Header, body); refusal != nil {
		return refusal
	}
	if err == nil && len(body) > 0 {
		err = json.Unmarshal(body, request)
	}
	if err != nil {
		return chat.Refuse(chat.RequestInvalid, chat.Facts{Detail: err.Error()})
	}
	return nil
}

func tooLarge() *chat.Refusal {
	return chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: chat.MaxMessage})
}

func respond(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set(levelHeader, strconv.Itoa(Level))
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(body) // fails when the client has gone
}
