package sshd

import (
	"io"
	"net"
	"os/exec"
	"sync"
	"sync/atomic"
)

// relay is the network. It runs one sshd for each connection, as inetd does.
type relay struct {
	listener net.Listener
	running  sync.WaitGroup

	mu    sync.Mutex
	wires []*wire
	down  bool
}

// wire is a client's connection, which can lose all that is written to it.
type wire struct {
	net.Conn
	deaf atomic.Bool
}

func (w *wire) Write(p []byte) (int, error) {
	if w.deaf.Load() {
		return len(p), nil
	}
	return w.Conn.Write(p)
}

func startRelay(listener net.Listener, server string, args ...string) *relay {
	r := &relay{listener: listener}
	r.running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			r.running.Go(func() { r.serve(&wire{Conn: conn}, exec.Command(server, args...)) })
		}
	})
	return r
}

func (r *relay) serve(w *wire, server *exec.Cmd) {
	defer w.Close()
	r.mu.Lock()
	down := r.down
	r.wires = append(r.wires, w)
	r.mu.Unlock()
	if down {
		return
	}
	server.Env, server.Stdout = []string{}, w
	input, err := server.StdinPipe()
	if err != nil || server.Start() != nil {
		return // the client says so
	}
	r.running.Go(func() {
		_, _ = io.Copy(input, w)
		input.Close()
	})
	_ = server.Wait() // it has a log
}

func (r *relay) each(do func(*wire)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, w := range r.wires {
		do(w)
	}
}

// Cut breaks every connection. New ones still work.
func (r *relay) Cut() { r.each(func(w *wire) { w.Close() }) }

// Deafen loses all that the server says on the present connections, while it still hears them.
func (r *relay) Deafen() { r.each(func(w *wire) { w.deaf.Store(true) }) }

// Down breaks every connection, and turns new ones away until Up.
func (r *relay) Down() {
	r.setDown(true)
	r.Cut()
}

// Up undoes Down.
func (r *relay) Up() { r.setDown(false) }

func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = down
}

func (r *relay) close() {
	r.listener.Close()
	r.Down()
	r.running.Wait()
}
