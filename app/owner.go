package app

import (
	"log/slog"

	"orca/chat"
	"orca/host"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/views"
)

// owner is the host that runs in this process.
type owner struct {
	*host.Host
	lock   *profile.Profile
	server *api.Server // or nil
}

// serve opens the profile's socket, and returns why it couldn't.
func (p *program) serve(o *owner) (err error) {
	o.server, err = api.Serve(p.dir, o.Host, api.Options{Release: p.toolkit.Metadata().Version, Window: true})
	return err
}

// serveOwn is serve for a launch, whose window also works without the socket.
func (p *program) serveOwn() error {
	own := p.own.Load()
	if own == nil {
		return nil
	}
	err := p.serve(own)
	if err != nil {
		slog.Error("serve the socket", "error", err)
	}
	return err
}

func (o *owner) close() error {
	err := o.Close()
	if o.server != nil {
		o.server.Close()
	}
	return err
}

// runHere gives the profile a host again, once the one that the window was
// attached to has gone. The window goes on through the socket, so its watches just carry on.
func (d *desktop) runHere(done views.Done) {
	detached := d.chosen.KeepWorking
	d.chores.run(journalLane, func() {
		var err error
		switch {
		case answers(d.running, d.dir):
		case detached:
			err = startBackgroundHost(d.running, d.seat.window)
		default:
			err = d.takeProfile()
		}
		d.ui.post(func() {
			d.link.retry()
			done(chat.RefusalOf(err))
		})
	})
}

func (p *program) takeProfile() error {
	lock, err := profile.Acquire(profile.DesktopVariable)
	if err != nil {
		return err
	}
	o := &owner{Host: host.Open(p.dir), lock: lock}
	if err := p.serve(o); err != nil {
		_ = o.close() // the socket is the news
		_ = lock.Release()
		return err
	}
	p.own.Store(o)
	return nil
}
