package app

import (
	"context"
	"time"

	"orca/chat"
	"orca/views"
)

// retryAfter is how long a chat that can't be read waits for its next try.
const retryAfter = 2 * time.Second

func (d *desktop) followStatuses() {
	watch := d.host.watchStatuses()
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
	watch := d.host.watch(id, first)
	d.watch, d.endWatch = watch, end
	d.background.Go(func() { d.followChat(ctx, id, watch, watcher) })
}

// followChat opens the chat together with its first news, so that no frame
// shows it without its history. One that can't be read is tried until it can.
func (d *desktop) followChat(ctx context.Context, id chat.ID, watch historyWatch, watcher views.Watcher) {
	var failure chat.Reason
	for first, read := true, false; ctx.Err() == nil; first = false {
		update, err := watch.Next(ctx)
		var stored chat.Content
		opening, drafted := first || !read && err == nil, false
		if opening && err == nil {
			var unread error // the history is shown even so
			stored, unread = d.host.Draft(ctx, id)
			read, drafted = true, unread == nil
		}
		d.ui.await(ctx, func() {
			if opening {
				watcher.Opened(func() chat.Content { return d.openDraft(id, stored, drafted) })
			}
			if refusal := chat.RefusalOf(err); refusal == nil {
				failure = ""
				watcher.Updated(update)
			} else if refusal.Reason != failure {
				failure = refusal.Reason
				watcher.Failed(refusal)
			}
		})
		if err != nil {
			pause(ctx, retryAfter)
		}
	}
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
