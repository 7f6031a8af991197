package app

import (
	"orca/chat"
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
		SendLater: withValue(d, h.SendLater), StopTask: withValue(d, h.StopTask),
		SetGoal: func(in chat.Record, goal *chat.Goal, done func(*chat.Refusal, bool)) {
			d.deliver(in, done, func() error { return h.SetGoal(d.commands, in.ID, goal) })
		},
		Retry: func(in chat.Record, position chat.Position, done func(*chat.Refusal, bool)) {
			d.deliver(in, done, func() error { return h.Retry(d.commands, in.ID, position) })
		},
		StopAll: func(done views.Done) {
			d.command(stopAllLane, done, func() error { return h.StopAll(d.commands) })
		},
		SetWorkers: withValue(d, h.SetWorkers),
		SaveDraft:  d.saveDraft,
		Steer:      withValue(d, h.Steer), DeleteFollowUp: withValue(d, h.DeleteFollowUp), Resume: d.plain(h.Resume),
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
		Rename: withValue(d, h.Rename), Move: withValue(d, h.Move), SetAgent: withValue(d, h.SetAgent),
		Pin: withValue(d, h.Pin), MarkUnread: withValue(d, h.MarkUnread),
	}
}
