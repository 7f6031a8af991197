package host

import (
	"context"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/journal"
)

// advance does what delivery needs next. It follows every job.
func (c *conversation) advance() {
	if !c.loaded || c.host.lifetime.Err() != nil {
		return
	}
	if c.stall != nil {
		c.refuseErrands(c.stall)
		return
	}
	if c.sendWhenDue(); c.holdForHistory() {
		return
	}
	r := c.run
	if r != nil && r.ready() && !c.adjust(r) {
		return
	}
	if _, running := timeline.OpenTurn(c.open); r != nil && !running && r.spent.Load() {
		if r.outdated {
			c.stopRun(r, chat.TasksEndedByChange)
		} else {
			c.stopRun(r, chat.TasksEnded)
		}
	}
	_, due := timeline.Next(c.open)
	recorded := c.recordFiles()
	switch {
	case r == nil:
		if due || len(c.errands) > 0 {
			c.startRun()
		}
	case r.ready():
		c.runErrands(r)
		if due && recorded {
			c.handOver(r)
		}
		for c.steer(r) {
			continue
		}
	case r.owed && !r.retrying:
		c.refuseErrands(r.unproven(chat.Changing))
		if due {
			c.noteOwedStop(r)
		}
	}
}

// adjust brings a ready process in line with the chat's record, and reports false if storage failed.
func (c *conversation) adjust(r *run) bool {
	if c.confine(r); c.stall != nil {
		return false
	}
	c.configure(r)
	c.checkFolder(r)
	return c.stall == nil
}

// handOver commits that the message was sent before it sends it, so that a
// crash between the two can lose an acknowledgement but never send twice.
func (c *conversation) handOver(r *run) {
	var message chat.Item
	var news string
	var due bool
	if c.commit(func(tx *journal.Tx) error {
		message, news, due = c.beginTurn(tx, r, time.Now())
		return nil
	}) == nil && due {
		r.prompted = true
		c.turnBegan()
		c.deliver(r, uuid.NewString(), message, func(ctx context.Context, prompt agent.Prompt) error {
			prompt.Text += news
			return r.session.Prompt(ctx, prompt)
		})
	}
}

// steer hands one waiting message into the running turn, and reports whether it did.
func (c *conversation) steer(r *run) bool {
	if message, due := timeline.NextSteer(c.open); !due || !r.takesSteer(message.Text) {
		return false
	}
	id := uuid.NewString()
	var message chat.Item
	var due bool
	if c.commit(func(tx *journal.Tx) error {
		message, due = r.feed.HandOverSteer(tx, id)
		return nil
	}) != nil || !due {
		return false
	}
	c.deliver(r, id, message, r.session.(agent.Steerer).Steer)
	return true
}

// takesSteer reports whether the text can go into a running turn, as a command can't.
func (r *run) takesSteer(text string) bool {
	_, able := r.session.(agent.Steerer)
	if offer := r.offer.Load(); able && offer != nil {
		_, _, command := offer.Invoked(text)
		able = !command && (offer.Can == nil || offer.Can.Steer)
	}
	return able && r.ready()
}

func (c *conversation) deliver(r *run, id string, message chat.Item, send func(context.Context, agent.Prompt) error) {
	c.tell(r, func(ctx context.Context) error {
		prompt, err := c.prompt(ctx, id, message)
		if err != nil {
			return err
		}
		return send(ctx, prompt)
	})
	if message.Position == c.continuation {
		c.resumeLimitedGoal(r)
	}
}
