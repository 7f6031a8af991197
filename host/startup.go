package host

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"orca/chat"
	"orca/host/internal/status"
	"orca/host/internal/timeline"
	"orca/journal"
)

const (
	leaseChecksAtOnce = 4
	// commandHold is how long after launch a command may wait for startup.
	commandHold = 4 * time.Second
)

// start publishes the list at once, with the statuses that were saved and
// without opening a history. The other statuses follow.
func (h *Host) start(j *journal.Journal, entries []journal.Entry) {
	began := time.Now()
	if j.Frozen() != nil {
		h.saved.Freeze()
	}
	entries = h.withOlder(j, entries)
	list := make([]chat.Summary, 0, len(entries))
	var unsettled, abandoned []chat.ID
	unread, listed := map[int]journal.Entry{}, make(map[chat.ID]bool, len(entries))
	for _, entry := range entries {
		if isAbandoned(entry) {
			abandoned = append(abandoned, entry.Record.ID)
			continue
		}
		settles := opensAtStart(entry) && j.Frozen() == nil
		if settles {
			unsettled = append(unsettled, entry.Record.ID)
		}
		if !entry.Record.Listed || !hasContent(entry) {
			continue
		}
		summary, known := outline(entry), false
		if isUntouched(entry) {
			summary.Status, known = chat.Idle, true
		} else if !entry.Unfinished && (!settles || !mailDue(entry)) {
			summary, known = h.saved.Idle(summary, entry.Point)
		}
		if !known && !settles {
			unread[len(list)] = entry
		}
		list, listed[entry.Record.ID] = append(list, summary), true
	}
	h.statuses.Restore(list)
	h.saved.Keep(func(id chat.ID) bool { return listed[id] })
	shown := time.Since(began)

	h.spawn(func() {
		var settling sync.WaitGroup
		for _, id := range unsettled {
			settling.Go(func() { h.settle(id) })
		}
		h.readStatuses(j, list, unread)
		settling.Wait()
		h.started()
		h.holdCheckpoints()
		h.checkouts.Warm()
		slog.Info("started", "listed", len(list), "listedAfter", shown,
			"historiesRead", len(unread), "settled", len(unsettled), "doneAfter", time.Since(began))
		h.discardAll(j, abandoned)
		_, _ = h.OlderFiles(h.lifetime) // for its notes of changes, which the next start gives if this fails
		if j.Frozen() == nil {
			h.imports.Sweep()
		}
	})
}

// isAbandoned is true of a chat that was closed while empty, and of a fork or an import that was cut short.
func isAbandoned(entry journal.Entry) bool {
	return !entry.Record.Listed && !hasContent(entry) && entry.Lease == nil
}

func (h *Host) discardAll(j *journal.Journal, abandoned []chat.ID) {
	for _, id := range abandoned {
		if j.Frozen() == nil {
			_ = h.do(h.lifetime, id, (*conversation).discard) // else the next start tries again
		}
	}
}

// showSaved stands in for the list while the journal can't be opened.
func (h *Host) showSaved(why error) {
	if nothingStored(why) {
		h.withOlder(nil, nil)
	}
	h.statuses.Restore(h.saved.List())
}

func (h *Host) awaitStartup(ctx context.Context) error {
	select {
	case <-h.starting.Done():
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// opensAtStart reports whether a chat has something to settle or to send.
func opensAtStart(entry journal.Entry) bool {
	return entry.Unfinished || entry.Lease != nil || entry.Record.Later != nil || mailDue(entry)
}

// hasContent reports whether a chat outlasts a restart. A name or a pin is enough, until the chat is closed.
func hasContent(entry journal.Entry) bool {
	return !entry.Written.IsZero() || entry.Drafted || entry.Record.Listed && (entry.Record.Renamed || entry.Record.Pinned)
}

// outline is what an entry alone says of a chat.
func outline(entry journal.Entry) chat.Summary {
	return chat.Summary{
		Record: entry.Record, FollowUps: entry.FollowUps, Paused: entry.Paused, Drafted: entry.Drafted, Since: entry.Written, Active: entry.Written,
		Mail: entry.Mail,
	}
}

// readStatuses completes the list, as one update, from the ends of histories.
func (h *Host) readStatuses(j *journal.Journal, list []chat.Summary, unread map[int]journal.Entry) {
	for i, entry := range unread {
		summary, err := h.readStatus(h.lifetime, j, entry)
		if h.lifetime.Err() != nil {
			return
		}
		if list[i] = summary; err == nil {
			h.saved.Mend(summary, entry.Point)
		}
	}
	if len(unread) > 0 {
		h.statuses.Restore(list)
	}
}

// readStatus summarizes a chat that is not in use. If it fails, the summary says why.
func (h *Host) readStatus(ctx context.Context, j *journal.Journal, entry journal.Entry) (chat.Summary, error) {
	summary := outline(entry)
	if isUntouched(entry) {
		summary.Status = chat.Idle
		return summary, nil
	}
	update, err := j.Read(ctx, summary.ID, chat.Point{}, nil, chat.Range{At: chat.End, Before: status.TailLength})
	if err != nil {
		summary.Status, summary.Trouble = chat.Idle, chat.RefusalOf(err)
		return summary, err
	}
	h.asSettled(ctx, entry, &update)
	summary.Paused = update.Queue.Paused
	return status.Summarize(summary, nil, update.Page.Items), nil
}

// asSettled changes a snapshot to show what settling will make of its open items.
func (h *Host) asSettled(ctx context.Context, entry journal.Entry, update *chat.Update) {
	if len(update.Open) == 0 {
		return
	}
	evidence := leftBehind(entry)
	if entry.Lease != nil && !h.launcher.Leased(entry.Lease).Gone(ctx) {
		evidence.Verdict = chat.Unconfirmed
	}
	update.Page.Items, update.Open = timeline.AsSettled(*update.Page, update.Open, evidence), nil
	update.Queue.Paused = len(update.Queue.FollowUps) > 0
}

// leftBehind is the evidence about a dead Orca's work, once its agent is gone.
// The last row written is the last sign of life.
func leftBehind(entry journal.Entry) timeline.Evidence {
	return timeline.Evidence{Verdict: chat.Interrupted, At: entry.Written, ProcessEnded: true}
}
