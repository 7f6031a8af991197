package app

import (
	"context"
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
