package app

import (
	"context"
	"log/slog"
	"time"

	"orca/chat"
	"orca/internal/notify"
)

// notifyLimit is how long the desktop has to take a notification.
const notifyLimit = 10 * time.Second

func (d *desktop) notify(id chat.ID, title, body string) {
	d.tellDesktop(func(ctx context.Context) error {
		return d.notes.Show(ctx, notify.Note{Key: string(id), Title: title, Body: body})
	})
}

func (d *desktop) withdraw(id chat.ID) {
	d.tellDesktop(func(ctx context.Context) error { return d.notes.Withdraw(ctx, string(id)) })
}

func (p *program) tellDesktop(call func(context.Context) error) {
	p.chores.run(notesLane, func() {
		ctx, cancel := context.WithTimeout(p.running, notifyLimit)
		defer cancel()
		if err := call(ctx); err != nil && p.running.Err() == nil && err.Error() != p.noteFailure {
			p.noteFailure = err.Error()
			slog.Warn("desktop notification", "error", err)
		}
	})
}

func (p *program) noteClicked(key string) {
	p.ui.post(func() { p.local.bringUp(chat.ID(key)) })
}

// bringUp puts the window in front, on a chat or with no id on the overview.
func (d *desktop) bringUp(id chat.ID) {
	d.raise()
	d.content.Open(id)
}

func (d *desktop) raise() {
	d.window.Show()
	d.window.RequestFocus()
}
