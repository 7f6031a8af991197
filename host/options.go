package host

import (
	"cmp"
	"context"
	"slices"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/journal"
)

// Offer returns what an agent last said that it has in a folder. It starts nothing.
func (h *Host) Offer(ctx context.Context, agent, dir string) (chat.Offer, error) {
	j, err := h.storage.journal()
	if err != nil {
		return chat.Offer{}, err
	}
	offer, err := j.Offer(ctx, agent, dir)
	offer.Commands = append([]chat.Command{{Name: chat.ClearCommand}},
		slices.DeleteFunc(offer.Commands, func(command chat.Command) bool { return command.Name == chat.ClearCommand })...)
	return offer, err
}

// Discover starts a chat's agent if it isn't running, and returns what it has at
// present. It sends no message and calls no model.
func (h *Host) Discover(ctx context.Context, id chat.ID) (chat.Offer, error) {
	var record chat.Record
	err := h.withAgent(ctx, id, chat.Changing, func(c *conversation, _ *run) error {
		record = c.entry.Record
		return nil
	})
	if err != nil {
		return chat.Offer{}, err
	}
	return h.Offer(ctx, record.Agent, record.Dir)
}

// SetOptions replaces a chat's options. A running agent gets them as soon as it
// allows, and every later start does.
func (h *Host) SetOptions(ctx context.Context, id chat.ID, options chat.Options) error {
	return h.reach(ctx, id, chat.Changing, func(c *conversation) error {
		err := c.commit(func(tx *journal.Tx) error {
			if err := mayPick(tx, options.Mode); err != nil {
				return err
			}
			_, running := timeline.OpenTurn(tx.Open())
			tx.EditRecord(func(record *chat.Record) {
				before := record.Held.Or(record.Reported)
				pick(record, options, tx.Offer(record.Agent, record.Dir))
				if running { // until the agent says that the change has reached its turn
					record.Held = before.Unlike(record.Reported)
				}
			})
			return nil
		})
		if err == nil && c.run != nil {
			c.run.misconfigured = true
		}
		return err
	})
}

// pick stores options, and forgets what the agent reported of those that change.
func pick(record *chat.Record, options chat.Options, offer chat.Offer) {
	old, reported := record.Options, &record.Reported
	if options.Model != old.Model {
		reported.Model, reported.Effort = "", ""
	}
	if model, known := offer.Model(cmp.Or(options.Model, reported.Model)); known && !slices.Contains(model.Efforts, options.Effort) {
		options.Effort = ""
	}
	if options.Effort != old.Effort {
		reported.Effort = ""
	}
	if options.Mode != old.Mode {
		reported.Mode = ""
	}
	record.Options = options
}

// configure gives a ready agent the options that were picked since its start.
func (c *conversation) configure(r *run) {
	if !r.misconfigured {
		return
	}
	r.misconfigured = false
	options := c.entry.Record.Options
	if configurer, able := r.session.(agent.Configurer); able {
		c.tell(r, func(ctx context.Context) error { return configurer.Configure(ctx, options) })
	} else {
		r.outdate() // the next start has them
	}
}
