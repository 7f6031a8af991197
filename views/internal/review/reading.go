package review

import (
	"reflect"
	"slices"
	"time"

	"orca/chat"
	"orca/views/internal/veil"
)

// reading is the pane's knowledge of the working tree. One reading is under
// way at a time, and what happens meanwhile asks for one more.
type reading struct {
	listing    *listing // never nil
	loaded     bool
	unreadable *chat.Refusal // why the latest reading failed

	seen          chat.Summary
	asked         int // tells an answer from those to earlier questions
	asking, stale bool
	wanted        string    // the file to show once it is listed
	then          func()    // what waits for the reading under way
	checked       time.Time // when the banners were last known to be true
}

// SetSummary takes the news of the chat on show. What hints at changed files is followed up at the next Tick.
func (p *Pane) SetSummary(summary chat.Summary) {
	if p.Chat() != summary.ID {
		return
	}
	before := p.seen
	p.seen, p.waiting, p.uncommitted = summary, summary.Status == chat.Waiting, 0
	if summary.Checkout != nil {
		p.uncommitted = summary.Checkout.Files
	}
	p.toolbar.showOwner()
	if veil.Lost(summary) != veil.Lost(before) { // the window's banner says why, so no reading has to
		p.asked, p.asking, p.unreadable, p.then = p.asked+1, false, nil, nil
		p.rebuild()
	}
	if summary.Status != before.Status || summary.Dir != before.Dir || !reflect.DeepEqual(summary.Checkout, before.Checkout) {
		p.stale = true
		if before.Status == chat.Working && summary.Status == chat.Idle {
			p.session.outcome = outcome{} // a turn has made it old news
		}
		p.showFooter()
	}
	// An edit can leave the counts as they were.
	p.stale = p.stale || before.Doing != nil && !reflect.DeepEqual(summary.Doing, before.Doing)
}

// Tick reads the changes again if they may be out of date.
func (p *Pane) Tick(now time.Time) {
	p.watchBanners(now)
	if p.stale {
		p.Reload()
	}
}

// Reload reads the changes again. What is on show stays until they have come.
func (p *Pane) Reload() {
	if p.stale = p.asking; p.asking || p.session == nil || veil.Lost(p.seen) {
		return
	}
	p.asked++
	p.asking, p.checked = true, time.Time{}
	asked, earlier := p.asked, p.listing
	p.desk.intents.Read(p.session.id, p.session.scope, func(changes chat.Changes, refusal *chat.Refusal) {
		switch {
		case asked != p.asked:
		case refusal != nil:
			p.arrive(asked, earlier, refusal)
		case p.kit.Post == nil:
			p.arrive(asked, readListing(changes, earlier), nil)
		default:
			go func() {
				read := readListing(changes, earlier)
				p.kit.Post(func() { p.arrive(asked, read, nil) })
			}()
		}
	})
}

// readAfresh gives up any reading under way for a new one.
func (p *Pane) readAfresh() {
	p.asking = false
	p.Reload()
}

// onceRead acts on a new reading, unless that fails or the pane moves on.
func (p *Pane) onceRead(act func()) {
	if veil.Lost(p.seen) {
		p.kit.Tell(veil.Says(p.kit.Words, p.seen))
		return
	}
	p.then = act
	p.readAfresh()
}

// checkAgainst drops whatever the session holds that a reading has outdated.
func (p *Pane) checkAgainst(read *listing) {
	s := p.session
	s.check(read, p.loaded && !slices.Equal(read.files, p.listing.files))
	if read.Scope == chat.Uncommitted {
		s.checkReverts(read)
		p.desk.checkTicks(s, read)
	}
}

func (p *Pane) arrive(asked int, read *listing, refusal *chat.Refusal) {
	if asked != p.asked {
		return
	}
	if refusal == nil {
		p.checkAgainst(read)
	} else if reflect.DeepEqual(refusal, p.unreadable) {
		refusal = p.unreadable // its notice stays as it is
	}
	then := p.then
	p.asking, p.listing, p.unreadable, p.then = false, read, refusal, nil
	p.loaded = p.loaded || refusal == nil
	resumed := len(p.diff.parts) == 0 && p.session.editing != nil && p.diff.focused
	if p.rebuild(); resumed {
		p.Focus()
	}
	if p.wanted != "" {
		p.ShowFile(p.wanted)
	}
	if then != nil && refusal == nil {
		then()
	}
}

// ShowFile scrolls to a file, by its path in the working tree or its absolute one, as soon as it is listed.
func (p *Pane) ShowFile(path string) {
	p.wanted = ""
	if f := p.listing.named(path); f != nil {
		p.diff.showFile(f)
	} else if p.asking {
		p.wanted = path
	}
}

func (p *Pane) forgetListing() {
	p.diff.empty()
	p.reading = reading{listing: &listing{}, seen: p.seen, asked: p.asked + 1}
	p.files.show(p.listing)
}
