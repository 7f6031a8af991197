package app

import (
	"context"
	"log/slog"

	"orca/chat"
	"orca/i18n"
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

// launchNotices words what went wrong in the last run, and what this one has to do without.
func (p *program) launchNotices(crashReport string, unserved error) (notices []string) {
	if crashReport != "" {
		notices = append(notices, p.words.Fill("app.crashed", i18n.Args{"Path": crashReport}))
	}
	if err := p.seat.unstarted; err != nil {
		notices = append(notices, p.words.Fill("hosts.unstarted", i18n.Args{"Detail": err.Error()}))
	}
	if unserved != nil {
		notices = append(notices, p.words.Fill("app.noSocket", i18n.Args{"Detail": chat.RefusalOf(unserved).Facts.Detail}))
	}
	return notices
}

// listen opens the socket for other launches.
func (p *program) listen() (stopTaking func()) {
	stopTaking, err := api.ServeWindow(p.dir, p.takeLaunch)
	if err != nil {
		slog.Error("serve the window's socket", "error", err)
		return func() {}
	}
	return stopTaking
}
