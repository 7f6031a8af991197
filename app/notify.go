package app

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/notify"
)

// notifyLimit is how long the desktop has to take a notification.
const notifyLimit = 10 * time.Second

func (d *desktop) notify(id chat.ID, title, body string) {
	d.notified[id] = true
	note := notify.Note{Key: d.notificationKey(id), Title: d.named(title), Body: body}
	d.tellDesktop(func(ctx context.Context) error { return d.notifier.Show(ctx, note) })
}

// notificationKey has a space, which no machine's name does.
func (d *desktop) notificationKey(id chat.ID) string { return d.machine + " " + string(id) }

func (d *desktop) withdraw(id chat.ID) {
	if !d.notified[id] {
		return
	}
	delete(d.notified, id)
	d.tellDesktop(func(ctx context.Context) error { return d.notifier.Withdraw(ctx, d.notificationKey(id)) })
}

func (d *desktop) withdrawAll() {
	for id := range d.notified {
		d.withdraw(id)
	}
}

func (p *program) tellDesktop(call func(context.Context) error) {
	p.chores.run(notifyLane, func() {
		ctx, cancel := context.WithTimeout(p.running, notifyLimit)
		defer cancel()
		if err := call(ctx); err != nil && p.running.Err() == nil && err.Error() != p.notifyFailure {
			p.notifyFailure = err.Error()
			slog.Warn("desktop notification", "error", err)
		}
	})
}

func (p *program) notificationClicked(key string) {
	machine, id, _ := strings.Cut(key, " ")
	p.ui.post(func() { p.bringUp(machine, chat.ID(id)) })
}

// bringUp puts a machine's window in front, on a chat or with no id on the overview.
func (p *program) bringUp(machine string, id chat.ID) {
	if d := p.windowOf(machine); d != nil {
		d.raise()
		d.content.Open(id)
	}
}
