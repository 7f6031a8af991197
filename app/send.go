package app

import (
	"cmp"
	"slices"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
)

// doubt is a send that the host may or may not have stored. It is made again
// under its client id, which a host takes only once, until there is an answer.
type doubt struct {
	heldSend
	done func(*chat.Refusal)
}

// send doesn't end while it is in doubt, so its text stays in the composer and can't go out under another id.
func (d *desktop) send(to chat.Record, clientID string, content chat.Content, done func(*chat.Refusal, bool)) {
	send := heldSend{Chat: to.ID, ClientID: clientID, Content: content}
	kept, known := d.drafts[to.ID]
	answered := func(refusal *chat.Refusal) { done(refusal, false) }
	notes := d.reviewNotes
	left := false // past the trust check
	d.deliver(to, func(refusal *chat.Refusal, withdrawn bool) {
		switch {
		case withdrawn:
			done(nil, true)
		case refusal != nil && api.InDoubt(refusal):
			d.doubts = append(d.doubts, doubt{send, answered})
			d.tellOfDoubt()
		case refusal != nil && !left && d.link != nil && api.Disconnected(refusal):
			d.unchecked = append(d.unchecked, func() { d.send(to, clientID, content, done) })
			d.tellOfDoubt()
		default:
			d.conclude(doubt{send, answered}, refusal)
		}
	}, func() error {
		notes.awaitWrite() // or after a crash, the comments in this message would seem unsent
		if left = true; d.link != nil {
			d.outbox.holdSend(send, heldDraft{kept.content, kept.blind || !known})
			d.writeOutbox()
		}
		return d.host.Send(d.commands, to.ID, clientID, content)
	})
}

func (d *desktop) tellOfDoubt() {
	d.content.Tell(d.words.Fill("hosts.inDoubt", i18n.Args{"Host": cmp.Or(d.machine, d.words.Text("hosts.theBackground"))}))
}

// conclude lets go of a send only once its text has left the draft.
func (d *desktop) conclude(send doubt, refusal *chat.Refusal) {
	send.done(refusal)
	d.outbox.releaseSend(send.heldSend)
	d.lanes.run(outboxLane, d.writeOutbox)
	if d.outbox.holdsDraft(send.Chat) {
		kept, known := d.drafts[send.Chat]
		if known && !kept.blind {
			d.storeDraft(send.Chat, kept.content)
		} else {
			d.holdDraft(send.Chat, heldDraft{kept.content, true})
		}
	}
}

// ifSent takes a message in the outbox for sent, since it will reach either the host or the draft.
func (d *desktop) ifSent(id chat.ID, clientID string, sent func()) {
	held := slices.ContainsFunc(d.outbox.copy().Sends, func(s heldSend) bool { return s.Chat == id && s.ClientID == clientID })
	d.background.Go(func() {
		if held || d.hostHas(id, clientID) {
			d.ui.post(sent)
		}
	})
}

// hostHas looks in the queue before the history, which is the way that a follow-up moves.
func (d *desktop) hostHas(id chat.ID, clientID string) bool {
	update, err := d.host.Watch(id, chat.Range{At: chat.End, Before: 1}).Next(d.shown)
	if err != nil {
		return false
	}
	if update.Queue != nil && slices.ContainsFunc(update.Queue.FollowUps, func(f chat.FollowUp) bool { return f.ClientID == clientID }) {
		return true
	}
	found, _ := d.find(id, 1, func(item chat.Item) bool { return item.ClientID == clientID }) // what can't be read isn't known
	return len(found) > 0
}
