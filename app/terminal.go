package app

import (
	"context"

	"orca/chat"
	"orca/views"
)

// terminal joins the window to the conversations that were begun in a terminal.
func (d *desktop) terminal() views.Terminal {
	return views.Terminal{
		List: func(dir string, done func(chat.Adoptables, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(d.host.Adoptable(d.shown, dir)) })
		},
		Adopt: func(found chat.Adoptable, progress func(chat.Import)) func() {
			return d.runImport(progress, func(context.Context) (chat.Import, error) {
				return d.host.Adopt(d.shown, found.Agent, found.Dir, found.Session) // whose answer is needed to cancel it
			})
		},
	}
}
