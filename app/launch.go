package app

import (
	"context"
	"log/slog"

	"orca/chat"
	"orca/internal/api"
)

// takeLaunch carries out another launch's request, unless the program ends first.
func (p *program) takeLaunch(ctx context.Context, launch api.Launch) error {
	done := make(chan struct{})
	p.ui.post(func() {
		p.launch(launch)
		close(done)
	})
	select {
	case <-done:
		return nil
	case <-p.running.Done():
		return chat.Refuse(chat.HostClosed, chat.Facts{})
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *program) launch(launch api.Launch) {
	if launch.Machine != "" {
		p.connect(launch.Machine)
		return
	}
	if launch.Dir != "" {
		p.local.content.NewChat(launch.Dir)
	}
	p.local.raise()
}

// listen opens the sockets for commands and for other launches.
func (p *program) listen() (stopTaking func()) {
	if own := p.own.Load(); own != nil {
		if err := p.serve(own); err != nil {
			p.doWithoutSocket(err)
		}
	}
	stopTaking, err := api.ServeWindow(p.dir, p.takeLaunch)
	if err != nil {
		slog.Error("serve the window's socket", "error", err)
		return func() {}
	}
	return stopTaking
}
