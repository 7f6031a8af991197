package app

import (
	"orca/chat"
	"orca/internal/typedpath"
	"orca/views"
)

// compose joins the composer to the host and the desktop. What reads the user's
// files may hang on a dead mount, so quitting doesn't wait for it.
func (d *desktop) compose() views.Compose {
	return views.Compose{
		Offer: func(agent, dir string, done func(chat.Offer, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(d.host.Offer(d.shown, agent, dir)) })
		},
		Discover:   d.discover,
		SetOptions: withValue(d, d.host.SetOptions),
		Files: func(dir, query string, done func(chat.Files, *chat.Refusal)) {
			go func() { reply(d, done)(d.host.Files(d.shown, dir, query)) }()
		},
		Attach: func(to chat.Record, paths []string, done func(views.Attached)) {
			d.attaching(done, func() views.Attached { return d.attachFiles(to, paths) })
		},
		Paste: func(to chat.Record, hasText bool, done func(views.Attached)) {
			name := d.words.Text("composer.image")
			d.attaching(done, func() views.Attached { return d.attachClipboard(to, name, hasText) })
		},
		AddToDraft: d.addToDraft, TakeFromDraft: d.takeFromDraft,
		PickFiles: d.pickFiles,
		Browse: func(typed string, found func(dirs, files []string)) {
			go func() {
				dirs, files := typedpath.Complete(typed)
				d.ui.post(func() { found(dirs, files) })
			}()
		},
	}
}

// discover leaves the chat's lane once trust is settled, so that a slow start
// holds up neither Stop nor the draft.
func (d *desktop) discover(in chat.Record, done func(chat.Offer, *chat.Refusal, bool)) {
	d.deliver(in, func(refusal *chat.Refusal, withdrawn bool) {
		if refusal != nil || withdrawn {
			done(chat.Offer{}, refusal, withdrawn)
			return
		}
		answer := reply(d, func(offer chat.Offer, refusal *chat.Refusal) { done(offer, refusal, false) })
		d.background.Go(func() { answer(d.host.Discover(d.shown, in.ID)) })
	}, func() error { return nil })
}
