package app

import (
	"context"

	"orca/chat"
	"orca/internal/api"
	"orca/views"
)

// chats joins the window's commands to the host.
func (d *desktop) chats() views.Chats {
	h := d.host
	return views.Chats{
		Probe: func(agent string, found func(chat.Health)) {
			d.background.Go(func() {
				health := h.Probe(d.shown, agent)
				d.ui.post(func() { found(health) })
			})
		},
		Create: func(agent, dir string, done func(chat.Record, *chat.Refusal)) {
			d.lanes.run(creationLane, func() { reply(d, done)(h.Create(d.commands, agent, dir)) })
		},
		Closed: func(done func([]chat.Record, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Closed(d.shown)) })
		},
		Reload: func(done views.Done) {
			d.command(journalLane, done, func() error {
				_, err := h.List(d.shown, false)
				return err
			})
		},
		Recover: func(done func(chat.Recovered, *chat.Refusal)) {
			d.lanes.run(journalLane, func() { reply(d, done)(h.Recover(d.commands)) })
		},
		OlderFiles: func(done func(chat.OlderFiles, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.OlderFiles(d.shown)) })
		},
		DeleteOlderFiles: func(done func(chat.OlderFiles, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.DeleteOlderFiles(d.shown)) })
		},
		Watch: d.watchChat,
		Load:  func(page chat.Range) { d.watch.Load(page) },
		Whole: func(id chat.ID, position chat.Position, done func(chat.Item, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Whole(d.shown, id, position)) })
		},
		Find: func(id chat.ID, most int, wanted func(chat.Item) bool, done func([]chat.Item, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(d.find(id, most, wanted)) })
		},
		Image: func(id chat.ID, image string, done func([]byte, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Image(d.shown, id, image)) })
		},
		Send: d.send, Rewind: d.rewind, Fork: d.fork,
		SendLater: setting(d, h.SendLater), StopTask: setting(d, h.StopTask),
		SetGoal: func(in chat.Record, goal *chat.Goal, done func(*chat.Refusal, bool)) {
			d.deliver(in, done, func() error { return h.SetGoal(d.commands, in.ID, goal) })
		},
		Retry: func(in chat.Record, position chat.Position, done func(*chat.Refusal, bool)) {
			d.deliver(in, done, func() error { return h.Retry(d.commands, in.ID, position) })
		},
		StopAll: func(done views.Done) {
			d.command(stopAllLane, done, func() error { return h.StopAll(d.commands) })
		},
		SetWorkers: setting(d, h.SetWorkers),
		SaveDraft:  d.saveDraft,
		Steer:      setting(d, h.Steer), DeleteFollowUp: setting(d, h.DeleteFollowUp), Resume: d.plain(h.Resume),
		EditFollowUp: func(id chat.ID, followUp int64, content chat.Content, done views.Done) {
			d.command(id, done, func() error { return h.EditFollowUp(d.commands, id, followUp, content) })
		},
		Cards: func(id chat.ID, done func([]chat.Item, *chat.Refusal)) {
			d.background.Go(func() { reply(d, done)(h.Cards(d.shown, id)) })
		},
		Answer: func(id chat.ID, position chat.Position, answer chat.Answer, done views.Done) {
			d.command(id, done, func() error { return h.Answer(d.commands, id, position, answer) })
		},
		Stop: d.plain(h.Stop), StartAfresh: d.plain(h.StartAfresh),
		Close: d.plain(h.CloseChat), Reopen: d.plain(h.Reopen), Delete: d.plain(h.Delete),
		Rename: setting(d, h.Rename), Move: setting(d, h.Move), SetAgent: setting(d, h.SetAgent),
		Pin: setting(d, h.Pin), MarkUnread: setting(d, h.MarkUnread),
	}
}

// command runs in its chat's lane, and reports on the UI thread.
func (d *desktop) command(id chat.ID, done views.Done, call func() error) {
	d.lanes.run(id, func() {
		refusal := chat.RefusalOf(call())
		d.ui.post(func() { done(refusal) })
	})
}

func (d *desktop) plain(call func(context.Context, chat.ID) error) func(chat.ID, views.Done) {
	return func(id chat.ID, done views.Done) {
		d.command(id, done, func() error { return call(d.commands, id) })
	}
}

func setting[T any](d *desktop, call func(context.Context, chat.ID, T) error) func(chat.ID, T, views.Done) {
	return func(id chat.ID, value T, done views.Done) {
		d.command(id, done, func() error { return call(d.commands, id, value) })
	}
}

// reply returns a function that takes a call's results to done, on the UI thread.
func reply[T any](d *desktop, done func(T, *chat.Refusal)) func(T, error) {
	return func(value T, err error) { d.ui.post(func() { done(value, chat.RefusalOf(err)) }) }
}

// deliver makes a call that may start the agent, once the folder's trust is settled.
func (d *desktop) deliver(to chat.Record, done func(refusal *chat.Refusal, withdrawn bool), call func() error) {
	withdrawn := false
	d.command(to.ID, func(refusal *chat.Refusal) { done(refusal, withdrawn) }, func() (err error) {
		switch withdrawn, err = d.settleTrust(to); {
		case api.InDoubt(err): // of the check, and not of the call
			return d.link.unreached(chat.RefusalOf(err).Facts.Detail)
		case withdrawn || err != nil:
			return err
		}
		return call()
	})
}

// settleTrust asks about a folder that has hooks or servers of its own, and
// waits for the answer.
func (d *desktop) settleTrust(record chat.Record) (dismissed bool, err error) {
	if record.Worktree.Unready() { // its folder may not be there yet
		record.Dir = record.Project
	}
	files, err := d.host.Untrusted(d.commands, record.Agent, record.Dir)
	// Where no agent can start the message still goes, for the host to name the cause in the history.
	if err != nil && chat.RefusalOf(err).Code != chat.CodeStart {
		return false, err
	}
	if len(files) == 0 {
		return false, nil
	}
	answers := make(chan bool, 1)
	d.ui.post(func() {
		d.content.AskTrust(record.Dir, files, func(trusted bool) { answers <- trusted }, func() { close(answers) })
	})
	select {
	case trusted, answered := <-answers:
		if answered {
			return false, d.host.SetTrust(d.commands, record.Dir, trusted)
		}
	case <-d.shown.Done():
	}
	return true, nil
}
