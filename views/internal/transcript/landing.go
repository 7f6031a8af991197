package transcript

import (
	"slices"

	"orca/chat"
	"orca/internal/match"
	"orca/views/internal/document"
)

// Match is a place where a query was found in an item's stored text.
type Match struct {
	Query    match.Query
	Position chat.Position
	// Index says which of the item's Count matches it is. With no Count it is the best.
	Index, Count int
}

// landing is the way to a match, which may take a page and then a whole item.
type landing struct {
	Match
	// unfolded is what was opened to show the match. The next one closes it again.
	unfolded []toggle
}

// Land highlights a query and scrolls to one match, loaded or not. It opens what hides it.
func (t *Transcript) Land(m Match) {
	for _, key := range t.landing.unfolded {
		delete(t.toggles, key)
	}
	t.landing = landing{}
	t.Mark(m.Query)
	t.rebuild()
	t.landing.Match = m
	if _, loaded := t.item(m.Position); loaded {
		t.land()
	} else {
		t.Jump(document.Anchor{Spot: document.Spot{Key: int64(m.Position)}})
	}
}

// Highlight marks what a query matches, and leaves the view as it is.
func (t *Transcript) Highlight(query match.Query) {
	t.landing.Match = Match{}
	if query.Empty() {
		t.landing.unfolded = nil
	}
	t.Mark(query)
}

// LastInView returns the position of the last item in view.
func (t *Transcript) LastInView() chat.Position {
	if !t.paging.seen {
		return chat.End
	}
	return t.entries[t.paging.last].through
}

// Highest returns a position that no item is past.
func (t *Transcript) Highest() chat.Position { return chat.Position(t.history.Point().Sequence) }

// land takes the next step towards the match. Each step leads to a layout, which calls it again.
func (t *Transcript) land() {
	m := t.landing.Match
	if m.Position == 0 || !t.paging.seen {
		return
	}
	item, loaded := t.item(t.approvals.shownWith(m.Position))
	if !loaded {
		if from, to := t.history.Window(); from <= m.Position && m.Position < to || t.Place().Position != m.Position {
			t.landing.Match = Match{} // it has gone, or the reader has moved on
		}
		return
	}
	i := slices.IndexFunc(t.entries, func(e entry) bool { return e.item != nil && e.item.Position == item.Position })
	if t.folds(item) && (i < 0 || t.entries[i].run != nil && !t.entries[i].member) && t.unfold(item, true) {
		return
	}
	if i < 0 { // a card that waits, or its call
		t.landing.Match = Match{}
		t.ToEnd()
		return
	}
	span, complete := m.in(t.block(i))
	switch key := t.entries[i].key; {
	case !complete && !t.open(item) && t.unfold(item, false):
	case !complete && item.Clipped && t.whole(item) == item:
		if t.wholes[item.Position] == nil {
			t.askForWholes(t.entries[i : i+1])
		}
	default:
		t.landing.Match = Match{}
		t.ShowMatch(int64(key), span)
	}
}

// unfold opens an item or its run, and reports whether that was news.
func (t *Transcript) unfold(item *chat.Item, run bool) bool {
	key := toggle{t.id, item.Position, run}
	if slices.Contains(t.landing.unfolded, key) {
		return false
	}
	t.toggles[key], t.landing.unfolded = true, append(t.landing.unfolded, key)
	t.rebuild()
	return true
}

// in returns the match's place in a block, and whether the block shows all
// that was found. It counts from the end, since a heading may repeat a text.
func (m Match) in(block document.Block) (span chat.Span, complete bool) {
	for i, lead := range m.Query.Leads() {
		spans := document.Matches(block, lead)
		switch {
		case len(spans) == 0:
		case m.Count == 0:
			return spans[0], i == 0
		default:
			return spans[max(len(spans)-m.Count+m.Index, 0)], len(spans) >= m.Count
		}
	}
	return chat.Span{}, false
}

// shownWith returns the item whose row shows another: its call for a paired card, and else itself.
func (a *approvals) shownWith(position chat.Position) chat.Position {
	for call, card := range a.byCall {
		if card.Position == position {
			return call
		}
	}
	return position
}
