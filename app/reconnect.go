package app

import (
	"log/slog"
	"time"

	"orca/chat"
	"orca/internal/api"
	"orca/views"
)

// steadyAfter is how long a link must have lasted for the pauses between tries to start short again.
const steadyAfter = 10 * time.Second

// followLink is followStatuses for a host that can be lost and found again.
func (d *desktop) followLink() {
	var logged chat.Reason
	for failures := 1; ; failures++ {
		reached, err := d.followUntilLost()
		if d.shown.Err() != nil {
			return
		}
		cause := chat.RefusalOf(err)
		if api.InDoubt(cause) { // those words are for a command
			cause = d.link.unreached(cause.Facts.Detail)
		}
		d.link.lose()
		d.ui.post(func() { d.showLink(views.Link{State: views.Lost, Cause: cause}) })
		if !reached.IsZero() || cause.Reason != logged {
			logged = cause.Reason
			slog.Warn("reach the host", "machine", d.machine, "error", err)
		}
		if !reached.IsZero() && time.Since(reached) > steadyAfter {
			failures = 1
		}
		var due <-chan time.Time
		switch {
		case d.machine == "": // a try costs nothing
			due = time.After(api.Pause(min(failures, 2)))
		case api.Passing(err):
			due = time.After(api.Pause(failures))
		}
		select {
		case <-due:
		case <-d.link.asked:
			failures = 0
		case <-d.shown.Done():
			return
		}
		if d.machine != "" {
			d.ui.post(func() { d.showLink(views.Link{State: views.Lost, Cause: cause, Retrying: true}) })
		}
	}
}

// followUntilLost starts from the whole list, and shows the link as reached only together with that.
func (d *desktop) followUntilLost() (reached time.Time, err error) {
	agents, err := d.link.client.Agents(d.shown)
	// These go first, since a host that has restarted lists a new chat only once it has a draft.
	for id, draft := range d.outbox.copy().Drafts {
		if err == nil && !draft.Blind && !draft.Empty() {
			if unsaved := d.link.client.SaveDraft(d.shown, id, draft.Content); api.Disconnected(unsaved) {
				err = unsaved // catchUp sees to any other
			}
		}
	}
	for watch := d.link.client.WatchStatuses(); err == nil; {
		var statuses chat.Statuses
		if statuses, err = watch.Next(d.shown); err != nil {
			break
		}
		first := reached.IsZero()
		if first {
			reached = time.Now()
			d.link.regain()
		}
		d.ui.await(d.shown, func() {
			if first {
				d.arrive(agents, statuses)
			} else {
				d.content.Apply(statuses)
			}
			d.catchUp(statuses.Trouble == nil)
		})
	}
	return reached, err
}

func (d *desktop) arrive(agents []chat.Agent, all chat.Statuses) {
	d.agents = agents
	d.content.SetSettings(d.viewSettings())
	d.showLink(views.Link{State: views.Reached})
	d.content.ApplyAll(all)
	if d.machine != "" {
		d.noteRecent(d.machine)
		d.readHostSettings()
	}
}

func (d *desktop) showLink(link views.Link) {
	link.Machine, link.Served = d.machine, d.machine == "" && d.own.Load() == nil
	d.storing = d.storing && link.State == views.Reached
	d.content.SetLink(link)
}
