package app

import (
	"context"
	"time"

	"orca/chat"
	"orca/host"
	"orca/views"
)

// retryAfter is how long a chat that can't be read waits for its next try.
const retryAfter = 2 * time.Second

func (d *desktop) followStatuses() {
	watch := d.host.WatchStatuses()
	for {
		statuses, err := watch.Next(d.shown)
		if err != nil { // the window or the host has gone
			return
		}
		d.ui.await(d.shown, func() {
			d.content.Apply(statuses)
			if statuses.Trouble == nil {
				d.saveUnsaved()
			}
		})
	}
}

func (d *desktop) watchChat(id chat.ID, first chat.Range, watcher views.Watcher) {
	d.endWatch()
	if id == "" {
		return
	}
	ctx, end := context.WithCancel(d.shown)
	watch := d.host.Watch(id, first)
	d.watch, d.endWatch = watch, end
	_, known := d.drafts[id]
	d.background.Go(func() {
		var stored string
		if !known {
			stored, _ = d.host.Draft(ctx, id) // the history fails too then, and says why
		}
		d.followChat(ctx, watch, watcher, func() {
			if _, known := d.drafts[id]; !known && stored != "" {
				d.drafts[id] = stored
			}
			watcher.Opened(d.drafts[id])
		})
	})
}

// followChat calls open together with the first news, so that no frame shows
// the chat without its history.
func (d *desktop) followChat(ctx context.Context, watch *host.Watch, watcher views.Watcher, open func()) {
	var failure chat.Reason
	for first := true; ctx.Err() == nil; first = false {
		update, err := watch.Next(ctx)
		refusal := chat.RefusalOf(err)
		d.ui.await(ctx, func() {
			if first {
				open()
			}
			if refusal == nil {
				failure = ""
				watcher.Updated(update)
			} else if refusal.Reason != failure {
				failure = refusal.Reason
				watcher.Failed(refusal)
			}
		})
		if err != nil {
			select {
			case <-time.After(retryAfter):
			case <-ctx.Done():
			}
		}
	}
}
