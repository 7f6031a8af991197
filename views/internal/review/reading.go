package review

import (
	"reflect"

	"orca/chat"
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
	wanted        string // the file to show once it is listed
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
func (p *Pane) Tick() {
	if p.stale {
		p.Reload()
	}
}

// Reload reads the changes again. What is on show stays until they have come.
func (p *Pane) Reload() {
	if p.stale = p.asking; p.asking || p.session == nil {
		return
	}
	p.asked++
	p.asking = true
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

func (p *Pane) arrive(asked int, read *listing, refusal *chat.Refusal) {
	if asked != p.asked {
		return
	}
	p.asking, p.listing, p.unreadable = false, read, refusal
	p.loaded = p.loaded || refusal == nil
	resumed := len(p.diff.parts) == 0 && p.session.editing != nil && p.diff.focused
	if p.rebuild(); resumed {
		p.Focus()
	}
	if p.wanted != "" {
		p.ShowFile(p.wanted)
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
