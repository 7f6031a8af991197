package transcript

import "orca/chat"

// whole is the full form of a clipped item that the user opened.
type whole struct {
	item *chat.Item // nil until it arrives
	// asked is the preview's revision at the latest request.
	asked   int64
	waiting bool
}

// ShowWhole gives the transcript an item that it asked for with OnWhole.
func (t *Transcript) ShowWhole(item chat.Item) {
	if w := t.wholes[item.Position]; w != nil {
		w.item, w.waiting = &item, false
		t.rebuild()
	}
}

// askForWholes asks for the open items in view that are only previews. An item
// that keeps changing has one request out at a time.
func (t *Transcript) askForWholes(inView []entry) {
	var wanted []chat.Position
	for _, e := range inView {
		if e.item == nil || !e.item.Clipped || !t.open(e.item) {
			continue
		}
		w := t.wholes[e.item.Position]
		if w == nil {
			w = &whole{asked: -1}
			t.wholes[e.item.Position] = w
		}
		if !w.waiting && w.asked != e.item.Revision {
			w.asked, w.waiting = e.item.Revision, true
			wanted = append(wanted, e.item.Position)
		}
	}
	for _, position := range wanted {
		call(t.OnWhole, position)
	}
}

// whole returns the fullest form of an item that is at hand.
func (t *Transcript) whole(item *chat.Item) *chat.Item {
	if w := t.wholes[item.Position]; w != nil && w.item != nil && item.Clipped {
		return w.item
	}
	return item
}
