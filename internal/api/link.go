package api

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"orca/chat"
)

// A link that has been silent for quietLimit is pinged, and is lost after pingLimit more.
const quietLimit, pingLimit = 5 * time.Second, 10 * time.Second

// Dialer opens a stream to a host's socket. Its context ends when the client is
// closed, and it sets its own time limit. An error that is no refusal becomes
// HostUnreachable. A stream with a method Farewell() string says by it why it broke.
type Dialer func(ctx context.Context) (net.Conn, error)

// NewClientOver returns a client that carries all its requests at once on one
// stream. It dials at the first call, and at the next one after a loss. Its own
// refusals have name as their Host. Close it after use.
func NewClientOver(name string, dial Dialer) *Client {
	l := &link{dial: dial}
	l.open, l.end = context.WithCancel(context.Background())
	return &Client{transport: l, name: name, close: l.close}
}

// link sends each request at most once, so that its errors tell a request that
// reached nobody, which is a refusal, from one in doubt.
type link struct {
	dial Dialer
	open context.Context
	end  context.CancelFunc

	mu     sync.Mutex
	latest *connection // or nil
}

// connection is one attempt to connect, shared by all who wait for it.
type connection struct {
	settled chan struct{} // closed once the rest is set
	stream  net.Conn
	http    *http.ClientConn
	failure error
}

func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	c, err := l.reserve(request.Context())
	if err != nil {
		return nil, err
	}
	response, err := c.http.RoundTrip(request)
	if err != nil {
		return nil, c.explain(err)
	}
	return response, nil
}

// reserve returns a connection with room for one request.
func (l *link) reserve(ctx context.Context) (*connection, error) {
	c, err := l.current()
	if err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.settled:
	}
	switch {
	case c.failure != nil:
		return nil, c.failure
	case c.http.Reserve() == nil:
		return c, nil
	case c.http.Err() == nil: // the host is finishing its last answers
		return nil, chat.Refuse(chat.HostClosed, chat.Facts{})
	default:
		return nil, unreachable(c.explain(c.http.Err()))
	}
}

func (l *link) current() (*connection, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open.Err() != nil {
		return nil, unreachable(net.ErrClosed)
	}
	if before := l.latest; before == nil || before.spent() {
		c := &connection{settled: make(chan struct{})}
		l.latest = c
		go func() {
			defer close(c.settled)
			before.close()
			c.failure = c.connect(l.open, l.dial)
		}()
	}
	return l.latest, nil
}

func (l *link) close() {
	l.mu.Lock()
	l.end()
	last := l.latest
	l.mu.Unlock()
	last.close()
}

func (c *connection) connect(ctx context.Context, dial Dialer) (err error) {
	if c.stream, err = dial(ctx); err != nil {
		return unreachable(err)
	}
	transport := &http.Transport{
		DialContext:        func(context.Context, string, string) (net.Conn, error) { return c.stream, nil },
		Protocols:          new(http.Protocols),
		HTTP2:              &http.HTTP2Config{SendPingTimeout: quietLimit, PingTimeout: pingLimit},
		DisableCompression: true,
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	if c.http, err = transport.NewClientConn(ctx, "http", "orca:80"); err != nil {
		_ = c.stream.Close() // it has already failed
		return unreachable(c.explain(err))
	}
	return nil
}

// spent reports whether the connection will never take another request.
func (c *connection) spent() bool {
	select {
	case <-c.settled:
		return c.failure != nil || c.http.Err() != nil || c.http.InFlight() == 0 && c.http.Available() == 0
	default:
		return false
	}
}

func (c *connection) close() {
	if c == nil {
		return
	}
	if <-c.settled; c.failure == nil {
		_ = c.http.Close()
		_ = c.stream.Close() // which another goroutine may only have begun
	}
}

// explain prefers the stream's own account of its end.
func (c *connection) explain(err error) error {
	if stream, speaks := c.stream.(interface{ Farewell() string }); speaks {
		if words := stream.Farewell(); words != "" {
			return errors.New(words)
		}
	}
	return err
}

func unreachable(err error) error {
	if refusal, typed := errors.AsType[*chat.Refusal](err); typed {
		return refusal
	}
	return chat.Refuse(chat.HostUnreachable, chat.Facts{Detail: err.Error()})
}
