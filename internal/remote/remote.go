// Package remote reaches the host on another machine through the user's own
// OpenSSH, and is the far end of that too. docs/using/remote.md describes it.
package remote

import (
	"cmp"
	"context"
	"net"
	"sync/atomic"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/locate"
	"orca/internal/settings"
)

// Options is what connecting takes from this machine.
type Options struct {
	// Profile is the folder whose settings may give the host its own command.
	Profile string
	// Environment finds ssh, and is given to it. It is [locate.Login] unless set.
	Environment func(context.Context) locate.Environment
	// Prompt lets ssh ask on this process's terminal, until it has connected once.
	Prompt bool
	// NoStart keeps even the first connection from starting a host.
	NoStart bool
}

// Host is a client of the host on another machine. It connects at the first
// call, and at the next one after a loss; [api.Disconnected] knows the refusals
// for that. Close ends its ssh.
type Host struct {
	*api.Client
	options  Options
	mayStart atomic.Bool
	reached  atomic.Bool

	// The client dials once at a time.
	environment *locate.Environment
	noShell     bool // the machine has no sh
}

// Open returns a client of the named host, or refuses as [Check] does. It runs
// and reads nothing. Its first connection starts a host if none runs there.
func Open(name string, options Options) (*Host, error) {
	if err := Check(name); err != nil {
		return nil, err
	}
	if options.Environment == nil {
		options.Environment = locate.Login
	}
	h := &Host{options: options}
	h.mayStart.Store(!options.NoStart)
	h.Client = api.NewClientOver(name, h.dial)
	return h, nil
}

// AllowStart lets the next connection start a host, as the first does. It is
// for a retry that the user asked for.
func (h *Host) AllowStart() { h.mayStart.Store(true) }

// Reached reports whether it has ever connected.
func (h *Host) Reached() bool { return h.reached.Load() }

func (h *Host) dial(ctx context.Context) (net.Conn, error) {
	if h.environment == nil {
		h.environment = new(h.options.Environment(ctx))
	}
	var chosen settings.Settings
	if h.options.Profile != "" {
		var mistake error
		if chosen, mistake = settings.Load(h.options.Profile); mistake != nil { // it may hide this host's command
			return nil, mistake
		}
	}
	stream, err := h.connect(ctx, chosen.Hosts[h.Name()].Command)
	if err != nil {
		return nil, err
	}
	h.mayStart.Store(false)
	h.reached.Store(true)
	h.options.Prompt = false
	return stream, nil
}

func (h *Host) connect(ctx context.Context, configured []string) (*stream, error) {
	if configured != nil {
		return h.run(ctx, configured)
	}
	if !h.noShell {
		stream, err := h.run(ctx, sshCommand(h.Name(), findOrca, h.options.Prompt))
		if err == nil || !stream.lackedShell(err) {
			return stream, err
		}
	}
	stream, err := h.run(ctx, sshCommand(h.Name(), plainOrca, h.options.Prompt))
	h.noShell = err == nil
	return stream, err
}

// run starts a command and greets the Orca behind it. If that fails, any stream has been closed.
func (h *Host) run(ctx context.Context, command []string) (*stream, error) {
	path, looked := h.environment.Find(command[0])
	if path == "" {
		return nil, chat.Refuse(chat.DialerMissing, chat.Facts{Name: command[0], Looked: looked, Home: h.environment.Home()})
	}
	s, err := start(path, command[1:], h.environment.Vars(), h.options.Prompt)
	if err != nil {
		return nil, err
	}
	if !h.options.Prompt { // or somebody may be typing
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, connectLimit)
		defer cancel()
	}
	keep := context.AfterFunc(ctx, s.stop)
	err = greet(s, h.mayStart.Load())
	if inTime := keep(); inTime && err == nil {
		return s, nil
	}
	_ = s.Close()
	return s, s.diagnose(h.Name(), cmp.Or(ctx.Err(), err))
}
