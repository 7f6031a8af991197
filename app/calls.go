package app

import (
	"context"

	"orca/chat"
	"orca/views"
)

// command runs in its chat's lane, and reports on the UI thread.
func (d *desktop) command(id chat.ID, done views.Done, call func() error) {
	d.lanes.run(id, func() {
		refusal := chat.RefusalOf(call())
		d.ui.post(func() { done(refusal) })
	})
}

// plain makes an intent of a command that takes only its chat.
func (d *desktop) plain(call func(context.Context, chat.ID) error) func(chat.ID, views.Done) {
	return func(id chat.ID, done views.Done) {
		d.command(id, done, func() error { return call(d.commands, id) })
	}
}

// withValue is plain for a command that takes one value.
func withValue[T any](d *desktop, call func(context.Context, chat.ID, T) error) func(chat.ID, T, views.Done) {
	return func(id chat.ID, value T, done views.Done) {
		d.command(id, done, func() error { return call(d.commands, id, value) })
	}
}

// reply returns a function that takes a call's results to done, on the UI thread.
func reply[T any](d *desktop, done func(T, *chat.Refusal)) func(T, error) {
	return func(value T, err error) { d.ui.post(func() { done(value, chat.RefusalOf(err)) }) }
}
