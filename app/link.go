package app

import (
	"context"
	"net"
	"sync"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/hosting"
	"orca/internal/locate"
	"orca/internal/remote"
)

// link is a window's connection to a host in another process. Only the status
// feed makes it anew once it is lost: till then all else is refused at once, so
// that nothing waits on a dead link or is carried out long after it was asked.
// Any goroutine may use it.
type link struct {
	client     *api.Client
	allowStart func() // lets the next try start a host that has stopped
	asked      chan struct{}

	mu      sync.Mutex
	refusal *chat.Refusal // of every call, while it is lost
	back    chan struct{} // closed when it is reached again
}

// linkToProfile keeps one connection, whose pings also tell of a host that hangs.
func linkToProfile(dir string) *link {
	dial := func(ctx context.Context) (net.Conn, error) { return api.Dial(ctx, dir) }
	return &link{client: api.NewClientOver("", dial), allowStart: func() {}, asked: make(chan struct{}, 1)}
}

func (p *program) linkTo(machine string) (*link, error) {
	far, err := remote.Open(machine, remote.Options{Profile: p.dir, Environment: func(context.Context) locate.Environment { return p.environment() }})
	if err != nil {
		return nil, err
	}
	return &link{client: far.Client, allowStart: far.AllowStart, asked: make(chan struct{}, 1)}, nil
}

func (l *link) host() hosting.Front { return hosting.Of(l.client.Unless(l.lost)) }

func (l *link) lost() *chat.Refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.refusal
}

func (l *link) lose() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.refusal == nil {
		l.refusal, l.back = l.unreached(""), make(chan struct{})
	}
}

// unreached is the refusal of a request that was never sent.
func (l *link) unreached(detail string) *chat.Refusal {
	if l.client.Name() == "" {
		return chat.Refuse(chat.HostAbsent, chat.Facts{Detail: detail})
	}
	return chat.Refuse(chat.HostUnreachable, chat.Facts{Host: l.client.Name(), Detail: detail})
}

func (l *link) regain() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.refusal != nil {
		l.refusal = nil
		close(l.back)
	}
}

// await is for a call that found no connection. It returns when another is worth making.
func (l *link) await(ctx context.Context) {
	pause(ctx, api.Pause(1)) // the status feed may not know yet, or only that call failed
	l.mu.Lock()
	back := l.back
	l.mu.Unlock()
	if back != nil {
		select {
		case <-back:
		case <-ctx.Done():
		}
	}
}

// retry is the user's wish to try now.
func (l *link) retry() {
	l.allowStart()
	select {
	case l.asked <- struct{}{}:
	default:
	}
}
