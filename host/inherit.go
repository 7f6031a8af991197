package host

import (
	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// settle returns once a chat that was left open has its verdict, or the host closes.
func (h *Host) settle(id chat.ID) {
	for {
		loaded := make(chan error, 1)
		var decided <-chan struct{}
		if !h.post(id, func(c *conversation) {
			var err error
			defer func() { loaded <- err }()
			if err = c.load(); err == nil && mailDue(c.entry) {
				c.record(retryMail)
			}
			if c.publish(); c.run == nil && c.unused() {
				c.letGo()
			} else if c.run != nil && c.run.inherited && !c.run.owed {
				decided = c.run.decided
			}
		}) {
			return
		}
		err := <-loaded
		if decided != nil {
			_ = h.await(h.lifetime, decided, nil) // fails only when the host closes
		}
		if !journal.Unsaved(err) || !h.pause(storageRetry) {
			return
		}
	}
}

// load reads the chat at its first use, and takes over whatever an earlier
// Orca left open in it.
func (c *conversation) load() error {
	if c.loaded {
		return nil
	}
	c.summary = c.host.statuses.Get(c.id)
	if err := c.commit(nothing); err != nil {
		return err
	}
	c.loaded = true
	left := c.entry
	if !left.Unfinished && left.Lease == nil {
		if mailDue(left) {
			c.flush()
		}
		return nil
	}
	evidence := leftBehind(left)
	c.sink.Add(timeline.Withdraw(chat.Refuse(chat.OrcaRestarted, chat.Facts{})))
	if left.Lease == nil { // so no process ever had a prompt
		c.sink.Add(timeline.Settle(evidence))
	} else {
		r := c.newRun()
		r.countLosses(c.open, chat.TasksEnded)
		r.inherited, r.ending = true, &evidence
		r.cancel()
		c.host.work.Go(func() { c.endInherited(r, left.Lease) })
	}
	c.flush()
	return nil
}

func (c *conversation) endInherited(r *run, lease []byte) {
	process := c.host.launcher.Leased(lease)
	var gone bool
	select {
	case c.host.leaseChecks <- struct{}{}:
		gone = provesGone(process.End)
		<-c.host.leaseChecks
	case <-r.retries: // a command doesn't wait in line
		gone = provesGone(process.End)
	}
	if gone || c.awaitProof(r, process) {
		c.post(func() { c.finish(r, nil) })
	}
}
