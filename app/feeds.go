package app

import (
	"context"
	"time"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/hosting"
	"orca/views"
)

// retryAfter is how long a chat that can't be read waits for its next try.
const retryAfter = 2 * time.Second

// followStatuses is for a host in this process.
func (d *desktop) followStatuses() {
	watch := d.own.Load().WatchStatuses()
	for {
		statuses, err := watch.Next(d.shown)
		if err != nil { // the window or the host has gone
			return
		}
		d.ui.await(d.shown, func() {
			d.content.Apply(statuses)
			d.catchUp(statuses.Trouble == nil)
		})
	}
}

func (d *desktop) watchChat(id chat.ID, first chat.Range, watcher views.Watcher) {
	d.endWatch()
	if d.watched = id; id == "" {
		return
	}
	ctx, end := context.WithCancel(d.shown)
	watch := d.host.Watch(id, first)
	d.watch, d.endWatch = watch, end
	d.background.Go(func() { d.followChat(ctx, id, watch, watcher) })
}

// followChat opens the chat together with its first news, so that no frame
// shows it without its history. One that can't be read is tried until it can.
// A history that is on show stays there while its host is out of reach.
func (d *desktop) followChat(ctx context.Context, id chat.ID, watch hosting.Watch, watcher views.Watcher) {
	var failure chat.Reason
	var news *chat.Update // not yet shown
	for first, read := true, false; ctx.Err() == nil; first = false {
		var err, unread error
		var stored chat.Content
		news, err = next(ctx, watch, news)
		if !read && err == nil {
			if stored, unread = d.host.Draft(ctx, id); api.Disconnected(unread) {
				err = unread // after any other failure the history is shown even so
			}
		}
		opening, cut := first || !read && err == nil, d.link != nil && api.Disconnected(err)
		read = read || err == nil
		d.ui.await(ctx, func() {
			if opening {
				watcher.Opened(func() chat.Content { return d.openDraft(id, stored, err == nil && unread == nil) })
			}
			if refusal := chat.RefusalOf(err); refusal == nil {
				failure = ""
				watcher.Updated(*news)
				news = nil
			} else if refusal.Reason != failure && (!cut || !read) {
				failure = refusal.Reason
				watcher.Failed(refusal)
			}
		})
		if cut {
			d.link.await(ctx)
		} else if err != nil {
			pause(ctx, retryAfter)
		}
	}
}

// next returns the update that is still to be shown, or else waits for one.
func next(ctx context.Context, watch hosting.Watch, unshown *chat.Update) (*chat.Update, error) {
	if unshown != nil {
		return unshown, nil
	}
	update, err := watch.Next(ctx)
	if err != nil {
		return nil, err
	}
	return &update, nil
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
