package app

import (
	"orca/chat"
	"orca/views"
)

// compose joins the composer to the host and the desktop.
func (d *desktop) compose() views.Compose {
	return views.Compose{
		Offer: func(agent, dir string, done func(chat.Offer, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(d.host.Offer(d.shown, agent, dir)) })
		},
	}
}
