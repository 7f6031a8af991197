package host_test

import (
	"context"
	"net"

	"orca/host"
	"orca/internal/api"
	"orca/internal/hosting"
)

func init() {
	host.ThroughAPI = func(h *host.Host) (hosting.Front, func()) {
		listener := pipes{make(chan net.Conn), make(chan struct{})}
		server, client := api.ServeOn(listener, h, api.Options{}), api.NewSocketClient(listener.dial)
		return hosting.Of(client), server.Close
	}
}

// pipes is a socket in memory. A goroutine that reads a real one never counts as
// blocked, so synctest's clock would stand still.
type pipes struct {
	dialled chan net.Conn
	closed  chan struct{}
}

func (p pipes) dial(context.Context) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.dialled <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.dialled:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p pipes) Close() error {
	close(p.closed)
	return nil
}

func (pipes) Addr() net.Addr { return &net.UnixAddr{Net: "unix", Name: "memory"} }
