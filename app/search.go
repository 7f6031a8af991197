package app

import (
	"context"
	"slices"
	"time"

	"orca/chat"
	"orca/views"
)

// typingPause is how long a search waits for the next key.
const typingPause = 60 * time.Millisecond

// search joins the palette and the find bar to the host.
func (d *desktop) search() views.Search {
	all, in := latestOnly[chat.Results](d), latestOnly[[]chat.Occurrences](d)
	return views.Search{
		All: func(text string, done func(chat.Results, *chat.Refusal)) {
			all(func(ctx context.Context) (chat.Results, error) { return d.host.Search(ctx, chat.Query{Text: text}) }, done)
		},
		In: func(id chat.ID, text string, from chat.Position, done func([]chat.Occurrences, *chat.Refusal)) {
			in(func(ctx context.Context) ([]chat.Occurrences, error) { return d.host.Find(ctx, id, text, from) }, done)
		},
	}
}

// latestOnly returns a function that makes a call after a pause, and ends the one before it.
func latestOnly[T any](d *desktop) func(call func(context.Context) (T, error), done func(T, *chat.Refusal)) {
	endLast := func() {}
	return func(call func(context.Context) (T, error), done func(T, *chat.Refusal)) {
		endLast()
		ctx, end := context.WithCancel(d.shown)
		endLast = end
		d.background.Go(func() {
			defer end()
			pause(ctx, typingPause)
			if value, err := call(ctx); ctx.Err() == nil {
				reply(d, done)(value, err)
			}
		})
	}
}

// A search for items reads findPages pages of findPage items at most.
const findPage, findPages = 200, 50

// find reads a history from its end, wherever the window is scrolled to.
func (d *desktop) find(id chat.ID, most int, wanted func(chat.Item) bool) (found []chat.Item, err error) {
	at := chat.End
	for range findPages {
		update, err := d.host.Watch(id, chat.Range{At: at, Before: findPage}).Next(d.shown)
		if err != nil {
			return nil, err
		}
		for _, item := range slices.Backward(update.Page.Items) {
			if len(found) < most && wanted(item) {
				found = append(found, item)
			}
		}
		if at = update.Page.From; at == 0 || len(found) == most {
			break
		}
	}
	return found, nil
}
