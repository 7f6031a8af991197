package app

import (
	"orca/chat"
	"orca/views"
)

// checkpoints joins the window's restores to the host.
func (d *desktop) checkpoints() views.Checkpoints {
	h := d.host
	return views.Checkpoints{
		Preview: func(id chat.ID, position chat.Position, done func(chat.Restoration, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.PreviewRestore(d.shown, id, position)) })
		},
		Restore: func(id chat.ID, position chat.Position, key string, done func(chat.Restoration, *chat.Refusal)) {
			d.lanes.run(id, func() { reply(d, done)(h.Restore(d.commands, id, position, key)) })
		},
		Rewind: func(in chat.Record, position chat.Position, clientID string, content chat.Content, key string, done func(chat.Restoration, *chat.Refusal, bool)) {
			var restored chat.Restoration
			d.deliver(in, func(refusal *chat.Refusal, withdrawn bool) { done(restored, refusal, withdrawn) }, func() (err error) {
				restored, err = h.RewindWithFiles(d.commands, in.ID, position, clientID, content, key)
				return err
			})
		},
	}
}
