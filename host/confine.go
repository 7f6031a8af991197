package host

import (
	"cmp"
	"slices"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/journal"
)

// widths are the kinds of access, narrowest first.
var widths = []chat.Access{chat.Plans, chat.Refrains, chat.AsksFirst, chat.Edits, chat.Judges, chat.Unasked}

// width counts an access that isn't known as the fallback.
func width(access, fallback chat.Access) int {
	if i := slices.Index(widths, access); i >= 0 {
		return i
	}
	return slices.Index(widths, fallback)
}

// ceiling is a mode of a chat above a worker.
type ceiling struct {
	mode      chat.Mode
	sameAgent bool
}

// admits takes a worker's unknown mode for the widest, and a parent's for one that
// asks. Between asking and never asking, no two agents draw the line in one place:
// one's Edits runs commands, another's doesn't. So there another agent asks first.
func (c ceiling) admits(mode chat.Mode) bool {
	if c.sameAgent && mode.ID == c.mode.ID {
		return true
	}
	most := width(c.mode.Access, chat.AsksFirst)
	if !c.sameAgent && c.mode.Access != chat.Unasked {
		most = min(most, width(chat.AsksFirst, ""))
	}
	return width(mode.Access, chat.Unasked) <= most
}

type ceilings []ceiling

// ceilingsOf has each ancestor's picked mode, and any other that its turn still keeps.
func ceilingsOf(tx *journal.Tx, worker chat.Record) (all ceilings) {
	for _, above := range ancestors(tx, worker) {
		offer := tx.Offer(above.Agent, above.Dir)
		for _, id := range []string{modeID(above), cmp.Or(above.Held.Mode, modeID(above))} {
			all = append(all, ceiling{modeIn(offer, id), above.Agent == worker.Agent})
		}
	}
	return all
}

func (all ceilings) admit(mode chat.Mode) bool {
	return !slices.ContainsFunc(all, func(c ceiling) bool { return !c.admits(mode) })
}

// widest returns the mode that a worker starts in: its parent's own, or else the widest allowed.
func (all ceilings) widest(offer chat.Offer) (best chat.Mode, found bool) {
	for _, mode := range offer.Modes {
		switch {
		case !all.admit(mode):
		case all[0].sameAgent && mode.ID == all[0].mode.ID:
			return mode, true
		case !found || slices.Index(widths, mode.Access) > slices.Index(widths, best.Access): // a known one comes first
			best, found = mode, true
		}
	}
	return best, found
}

func modeID(record chat.Record) string { return cmp.Or(record.Options.Mode, record.Reported.Mode) }

func modeIn(offer chat.Offer, id string) chat.Mode {
	mode, _ := offer.Mode(id)
	mode.ID = id
	return mode
}

// mayPick refuses a mode for a worker that is wider than its parent's.
func mayPick(tx *journal.Tx, mode string) error {
	record := tx.Entry().Record
	if record.Parent == "" || mode == "" || mode == record.Options.Mode ||
		ceilingsOf(tx, record).admit(modeIn(tx.Offer(record.Agent, record.Dir), mode)) {
		return nil
	}
	return chat.Refuse(chat.WiderThanParent, chat.Facts{})
}

// confine keeps a worker's ready agent within its parent's permissions. It comes
// before the first prompt, and after each change of mode on either side. An agent
// that has no such mode, or won't take it, is ended.
func (c *conversation) confine(r *run) {
	if r.confined || c.entry.Record.Parent == "" {
		return
	}
	var picked string
	err := c.commit(func(tx *journal.Tx) (err error) {
		picked, err = narrow(tx, r.confining)
		return err
	})
	switch {
	case journal.Unsaved(err):
	case err != nil:
		c.endRun(r, chat.Failed, chat.RefusalOf(err))
	case picked != "":
		r.confined, r.confining, r.misconfigured = true, picked, true
	default:
		if r.confined = true; c.entry.Record.Reported.Mode == r.confining {
			r.confining = ""
		}
	}
}

// narrow picks a mode for a worker that has none or too wide a one, and returns
// it. Asked is the last that it picked, until the agent has taken that.
func narrow(tx *journal.Tx, asked string) (picked string, err error) {
	record := tx.Entry().Record
	all, offer := ceilingsOf(tx, record), tx.Offer(record.Agent, record.Dir)
	chosen := record.Options.Mode != ""
	if len(all) == 0 && !chosen && record.Session == "" { // its parent was deleted first, and may only have planned
		all = ceilings{{mode: chat.Mode{Access: chat.Plans}, sameAgent: len(offer.Modes) == 0}}
	}
	fits := all.admit(modeIn(offer, modeID(record)))
	if len(all) == 0 || fits && chosen {
		return "", nil
	}
	best, found := all.widest(offer)
	switch {
	case !found && fits:
		return "", nil
	case !found || !fits && best.ID == asked:
		return "", chat.Refuse(chat.NoNarrowMode, chat.Facts{})
	}
	tx.EditRecord(func(record *chat.Record) { pick(record, chat.Options{Mode: best.ID}.Or(record.Options), offer) })
	if chosen {
		err = timeline.Note(chat.Refuse(chat.WorkerNarrowed, chat.Facts{}), time.Now())(tx)
	}
	return best.ID, err
}

// watchModes has workers confined again when a commit has changed a chat's mode.
func (c *conversation) watchModes(before, now chat.Record) {
	if !c.loaded || modeID(before) == modeID(now) && before.InForce().Mode == now.InForce().Mode && before.Reported.Mode == now.Reported.Mode {
		return
	}
	c.unconfine()
	for _, other := range c.host.inUse() {
		if c.host.statuses.Get(other.id).Parent != "" {
			c.host.post(other.id, (*conversation).unconfine)
		}
	}
}

func (c *conversation) unconfine() {
	if c.run != nil {
		c.run.confined = false
	}
}
