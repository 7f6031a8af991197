package app

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"time"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/hosting"
	"orca/internal/locate"
	"orca/internal/remote"
	"orca/views"
)

// steadyAfter is how long a link must have lasted for the pauses between tries to start short again.
const steadyAfter = 10 * time.Second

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

// followLink is followStatuses for a host that can be lost and found again.
func (d *desktop) followLink() {
	var logged chat.Reason
	for failures := 1; ; failures++ {
		reached, err := d.followUntilLost()
		if d.shown.Err() != nil {
			return
		}
		cause := chat.RefusalOf(err)
		if api.InDoubt(cause) { // those words are for a command
			cause = d.link.unreached(cause.Facts.Detail)
		}
		d.link.lose()
		d.ui.post(func() { d.showLink(views.Link{State: views.Lost, Cause: cause}) })
		if !reached.IsZero() || cause.Reason != logged {
			logged = cause.Reason
			slog.Warn("reach the host", "machine", d.machine, "error", err)
		}
		if !reached.IsZero() && time.Since(reached) > steadyAfter {
			failures = 1
		}
		var due <-chan time.Time
		switch {
		case d.machine == "": // a try costs nothing
			due = time.After(api.Pause(min(failures, 2)))
		case api.Passing(err):
			due = time.After(api.Pause(failures))
		}
		select {
		case <-due:
		case <-d.link.asked:
			failures = 0
		case <-d.shown.Done():
			return
		}
		if d.machine != "" {
			d.ui.post(func() { d.showLink(views.Link{State: views.Lost, Cause: cause, Retrying: true}) })
		}
	}
}

// followUntilLost starts from the whole list, and shows the link as reached only together with that.
func (d *desktop) followUntilLost() (reached time.Time, err error) {
	agents, err := d.link.client.Agents(d.shown)
	// These go first, since a host that has restarted lists a new chat only once it has a draft.
	for id, draft := range d.outbox.copy().Drafts {
		if err == nil && !draft.Blind && !draft.Empty() {
			if unsaved := d.link.client.SaveDraft(d.shown, id, draft.Content); api.Disconnected(unsaved) {
				err = unsaved // catchUp sees to any other
			}
		}
	}
	for watch := d.link.client.WatchStatuses(); err == nil; {
		var statuses chat.Statuses
		if statuses, err = watch.Next(d.shown); err != nil {
			break
		}
		first := reached.IsZero()
		if first {
			reached = time.Now()
			d.link.regain()
		}
		d.ui.await(d.shown, func() {
			if first {
				d.arrive(agents, statuses)
			} else {
				d.content.Apply(statuses)
			}
			d.catchUp(statuses.Trouble == nil)
		})
	}
	return reached, err
}

func (d *desktop) arrive(agents []chat.Agent, all chat.Statuses) {
	d.agents = agents
	d.content.SetSettings(d.viewSettings())
	d.showLink(views.Link{State: views.Reached})
	d.content.ApplyAll(all)
	if d.machine != "" {
		d.noteRecent(d.machine)
		d.readHostSettings()
	}
}

func (d *desktop) showLink(link views.Link) {
	link.Machine, link.Served = d.machine, d.machine == "" && d.own.Load() == nil
	d.storing = d.storing && link.State == views.Reached
	d.content.SetLink(link)
}
