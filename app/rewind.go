package app

import (
	"slices"

	"orca/chat"
)

// A search for items reads findPages pages of findPage items at most.
const findPage, findPages = 200, 50

func (d *desktop) rewind(in chat.Record, position chat.Position, clientID string, content chat.Content, done func(*chat.Refusal, bool)) {
	d.deliver(in, done, func() error { return d.host.Rewind(d.commands, in.ID, position, clientID, content) })
}

// fork gives the new chat its draft before the window can open it.
func (d *desktop) fork(id chat.ID, position chat.Position, name string, draft chat.Content, done func(chat.Record, *chat.Refusal)) {
	d.lanes.run(id, func() {
		fork, err := d.host.Fork(d.commands, id, position, name)
		d.ui.post(func() {
			if err == nil && !draft.Empty() {
				d.saveDraft(fork.ID, draft)
			}
			done(fork, chat.RefusalOf(err))
		})
	})
}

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
