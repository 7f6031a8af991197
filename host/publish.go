package host

import (
	"slices"
	"time"

	"orca/chat"
	"orca/host/internal/status"
	"orca/host/internal/timeline"
	"orca/journal"
)

// activeStep keeps streaming from republishing a summary with each row.
const activeStep = 10 * time.Second

// observation is a chat's state at the end of a transaction.
type observation struct {
	entry      journal.Entry
	open, tail []chat.Item
	mailed     []chat.ID
}

func (o *observation) read(tx *journal.Tx) error {
	*o = observation{entry: tx.Entry(), open: tx.Open(), mailed: tx.Posted()}
	if _, running := timeline.OpenTurn(o.open); !running {
		o.tail = tx.Last(status.TailLength)
	}
	return nil
}

func (c *conversation) absorb(seen observation) {
	before := c.summary
	if c.loaded && seen.entry.Point.Epoch != c.entry.Point.Epoch {
		before = chat.Summary{} // it may tell of what was cut
	}
	c.watchModes(c.entry.Record, seen.entry.Record)
	c.entry, c.open = seen.entry, seen.open
	c.summary = status.Summarize(before, seen.open, seen.tail)
	c.summary.Record, c.summary.FollowUps, c.summary.Paused = seen.entry.Record, seen.entry.FollowUps, seen.entry.Paused
	c.summary.Drafted, c.summary.Mail = seen.entry.Drafted, seen.entry.Mail
	if active := seen.active(); c.summary.Status != before.Status {
		c.summary.Since, c.summary.Active = active, active
		if c.summary.Status == chat.Idle {
			c.host.checkouts.Refresh(c.id) // a turn may end without a word from its agent
		}
	} else if active.Sub(before.Active) >= activeStep {
		c.summary.Active = active
	}
}

// active is when something last happened. A turn that is settled days after a
// crash ended at the crash.
func (o *observation) active() time.Time {
	if n := len(o.tail); n > 0 && len(o.open) == 0 && o.tail[n-1].Kind == chat.KindTurn && o.tail[n-1].Turn != nil {
		if turn := o.tail[n-1]; turn.Turn.Verdict == chat.Interrupted || turn.Turn.Verdict == chat.Unconfirmed {
			return turn.Ended
		}
	}
	return o.entry.Written
}

// publish gives the feed what is committed, less what memory knows to be stale.
func (c *conversation) publish() {
	c.host.storage.setStalled(c.id, c.stall)
	c.host.resumers.follow(c.id, c.entry.Record, c.run)
	if !c.loaded {
		return
	}
	summary := c.summary
	switch r := c.run; {
	case len(c.live(c.open)) < len(c.open): // not settled yet
		summary = outline(c.entry)
		if len(c.live(c.open)) > 0 {
			summary.Status = chat.Working
		}
	case c.stall == nil || summary.Status == chat.Idle:
	case r == nil || r.ending != nil: // its end can't be written yet
		summary = outline(c.entry)
	default:
		summary.Stopping = summary.Stopping || c.interrupted()
	}
	c.host.statuses.Publish(summary)
	c.host.checkouts.Follow(summary.Record)
	if hasContent(c.entry) || !summary.Listed {
		c.host.saved.Put(summary, c.entry.Point)
	}
	c.report(summary.Status == chat.Working)
}

// live leaves out the open items that an earlier Orca left behind.
func (c *conversation) live(open []chat.Item) []chat.Item {
	if c.run == nil || !c.run.inherited {
		return open
	}
	return slices.DeleteFunc(slices.Clone(open), func(item chat.Item) bool { return item.State != chat.Queued })
}
