package transcript

import (
	"orca/chat"
	"orca/i18n"
)

const (
	pageItems = 60
	// A page is asked for when the view comes within nearEntries of the
	// window's edge, and what lies beyond farEntries is let go.
	nearEntries, farEntries = 20, 150
	// mostCopied is how many items a copy may have to load.
	mostCopied = 5000
)

type paging struct {
	// first and last are the entries in view, once there is a view.
	first, last int
	seen        bool
	// asked is the request that the window has not changed since.
	asked    chat.Range
	from, to chat.Position
	copying  bool
}

func (t *Transcript) moved(first, last int) {
	t.paging.first, t.paging.last, t.paging.seen = first, last, first <= last
	if t.history.Point() == (chat.Point{}) || t.Size().Height <= 0 {
		return // the first page, or the first layout, is on its way
	}
	t.askForWholes(t.entries[first : last+1])
	if t.paging.copying {
		t.copyWhenLoaded()
	}
	if wanted, found := t.wanted(); found && !t.paging.copying {
		t.ask(wanted)
	}
	t.land()
}

// wanted returns the page that the view needs most.
func (t *Transcript) wanted() (chat.Range, bool) {
	from, to := t.history.Window()
	switch place := t.Place(); {
	case place == Place{} && to != chat.End, place != Place{} && (place.Position < from || place.Position >= to):
		return place.Range(), true
	case to != chat.End && len(t.entries)-t.paging.last <= nearEntries:
		return chat.Range{At: to, After: pageItems}, true
	case from != 0 && t.paging.first < nearEntries:
		return chat.Range{At: from, Before: pageItems}, true
	default:
		return chat.Range{}, false
	}
}

func (t *Transcript) ask(wanted chat.Range) {
	from, to := t.history.Window()
	if p := &t.paging; wanted != p.asked || from != p.from || to != p.to {
		p.asked, p.from, p.to = wanted, from, to
		call(t.OnNeed, wanted)
	}
}

// trim lets go of the items that were far from the view at the last layout.
func (t *Transcript) trim() {
	p := t.paging
	from, to := t.history.Window()
	if !p.seen || p.copying || t.entries[p.first].key < from || t.entries[p.first].key >= to {
		return // the view is about to show something else
	}
	if i := p.first - farEntries; i > 0 && t.entries[i].key < tail {
		from = t.entries[i].key
	}
	if i := p.last + farEntries; i < len(t.entries) && t.entries[i].key < tail && t.Place() != (Place{}) {
		to = t.entries[i].key
	}
	t.history.Keep(from, to)
}

// copyWhenLoaded copies the selection. One that reaches beyond the window
// makes the window grow first, so that nothing is left out unnoticed.
func (t *Transcript) copyWhenLoaded() {
	const page = 1000
	first, last := t.Selected()
	from, to := t.history.Window()
	older, newer := from > chat.Position(first), to != chat.End && to <= chat.Position(last)
	t.paging.copying = false
	switch {
	case !t.HasSelection():
	case !older && !newer:
		t.CopyText(t.SelectedText())
	case len(t.items) > mostCopied:
		t.Say(t.kit.Words.Fill("transcript.tooMuchToCopy", i18n.Args{"Limit": t.kit.Words.Number(mostCopied)}))
	case older:
		t.paging.copying = true
		t.ask(chat.Range{At: from, Before: page})
	default:
		t.paging.copying = true
		t.ask(chat.Range{At: to, After: page})
	}
}
