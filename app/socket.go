package app

import (
	"context"
	"log/slog"
	"os"
	"time"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/profile"
)

const (
	// handOverLimit outlasts an owner that is still starting, or is ending its agents to quit.
	handOverLimit = 20 * time.Second
	handOverPause = 100 * time.Millisecond
)

// serve opens the profile's socket. The window works without one, and says so.
func (p *program) serve() {
	server, err := api.Serve(p.dir, p.own, api.Options{Release: p.toolkit.Metadata().Version, ShowWindow: p.showWindow})
	if p.server = server; err != nil {
		slog.Error("serve the socket", "error", err)
		p.ui.post(func() {
			p.local.content.Tell(p.words.Fill("app.noSocket", i18n.Args{"Detail": chat.RefusalOf(err).Facts.Detail}))
		})
	}
}

// showWindow carries out another launch's request, unless the window goes first.
func (p *program) showWindow(ctx context.Context, dir string) error {
	done := make(chan struct{})
	p.ui.post(func() {
		p.local.raise()
		if dir != "" {
			p.local.content.NewChat(dir)
		}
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

// acquire takes the profile. If another window has the default one, it hands
// that window the request, and returns neither a profile nor a refusal.
func acquire(ctx context.Context, dir string) (*profile.Profile, *chat.Refusal) {
	ctx, cancel := context.WithTimeout(ctx, handOverLimit)
	defer cancel()
	for {
		owned, err := profile.Acquire(profile.DesktopVariable)
		taken := chat.RefusalOf(err)
		if taken == nil || taken.Reason != chat.ProfileOwned || os.Getenv(profile.DesktopVariable) != "" || ctx.Err() != nil {
			return owned, taken
		}
		refusal := chat.RefusalOf(api.NewClient(taken.Facts.Path).ShowWindow(ctx, dir))
		switch {
		case refusal == nil:
			return nil, nil
		case refusal.Reason == chat.HostHeadless:
			refusal.Facts.Path = taken.Facts.Path
			return nil, refusal
		}
		pause(ctx, handOverPause)
	}
}
