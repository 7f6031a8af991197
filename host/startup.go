package host

import (
	"log/slog"
	"time"

	"orca/chat"
	"orca/host/internal/status"
	"orca/host/internal/timeline"
	"orca/journal"
)

const leaseChecksAtOnce = 4

// start publishes the list at once, without statuses, and has those follow.
func (h *Host) start(j *journal.Journal, entries []journal.Entry) {
	var listed, idle []chat.Summary
	var unsettled []chat.ID
	for _, entry := range entries {
		summary := chat.Summary{Record: entry.Record, Since: entry.Written, Active: entry.Written}
		leftOpen := entry.Unfinished || entry.Lease != nil
		if leftOpen {
			unsettled = append(unsettled, entry.Record.ID)
		}
		if entry.Record.Listed && hasContent(entry) {
			listed = append(listed, summary)
			if !leftOpen {
				idle = append(idle, summary)
			}
		}
	}
	h.statuses.Restore(listed)
	for _, id := range unsettled {
		h.post(id, (*conversation).loadOrRetry)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lifetime.Err() == nil {
		h.work.Go(func() { h.restore(j, idle) })
	}
}

func hasContent(entry journal.Entry) bool { return !entry.Written.IsZero() || entry.Drafted }

// restore gives idle chats their status from the end of their history, as one update.
func (h *Host) restore(j *journal.Journal, idle []chat.Summary) {
	began := time.Now()
	for i, summary := range idle {
		update, err := j.Read(h.lifetime, summary.ID, chat.Point{}, nil, chat.Range{At: chat.End, Before: status.TailLength})
		switch {
		case h.lifetime.Err() != nil:
			return
		case err != nil:
			idle[i].Status, idle[i].Trouble = chat.Idle, chat.RefusalOf(err)
		default:
			idle[i] = status.Summarize(summary, nil, update.Page.Items)
		}
	}
	if len(idle) > 0 {
		h.statuses.Restore(idle)
	}
	slog.Info("statuses restored", "chats", len(idle), "took", time.Since(began))
}

// load reads the chat at its first use, and takes over whatever an earlier
// Orca left open in it.
func (c *conversation) load() error {
	if c.loaded {
		return nil
	}
	if err := c.commit(nothing); err != nil {
		return err
	}
	c.loaded = true
	left := c.entry
	if !left.Unfinished && left.Lease == nil {
		return nil
	}
	// The last row written is the last sign of life.
	evidence := timeline.Evidence{Verdict: chat.Interrupted, At: left.Written, ProcessEnded: true}
	c.sink.Add(timeline.Withdraw(chat.Refuse(chat.OrcaRestarted, chat.Facts{})))
	if left.Lease == nil { // so no process ever had a prompt
		c.sink.Add(timeline.Settle(evidence))
	} else {
		r := c.newRun()
		r.inherited, r.ending = true, &evidence
		r.cancel()
		c.host.work.Go(func() { c.endInherited(r, left.Lease) })
	}
	c.flush()
	return nil
}

// loadOrRetry is load for when nobody waits for the answer.
func (c *conversation) loadOrRetry() {
	if err := c.load(); journal.Unsaved(err) {
		time.AfterFunc(storageRetry, func() { c.host.post(c.id, (*conversation).loadOrRetry) })
	}
}

func (c *conversation) endInherited(r *run, lease []byte) {
	process := c.host.launcher.Leased(lease)
	c.host.leaseChecks <- struct{}{}
	gone := within(process.End)
	<-c.host.leaseChecks
	if gone || c.awaitProof(r, process) {
		c.post(func() { c.finish(r, nil) })
	}
}
