package app

import (
	"orca/chat"
)

func (d *desktop) rewind(in chat.Record, position chat.Position, clientID string, content chat.Content, done func(*chat.Refusal, bool)) {
	d.deliver(in, done, func() error { return d.host.Rewind(d.commands, in.ID, position, clientID, content) })
}

// fork gives the new chat its draft before the window can open it. It comes after
// the chat's earlier commands, but a long copy must not hold up a later Stop or send.
func (d *desktop) fork(id chat.ID, position chat.Position, name string, draft chat.Content, done func(chat.Record, *chat.Refusal)) {
	copyChat := func() {
		fork, err := d.host.Fork(d.commands, id, position, name)
		d.ui.post(func() {
			if err == nil && !draft.Empty() {
				d.saveDraft(fork.ID, draft)
			}
			done(fork, chat.RefusalOf(err))
		})
	}
	d.lanes.run(id, func() { d.lanes.run(forkLane, copyChat) })
}
