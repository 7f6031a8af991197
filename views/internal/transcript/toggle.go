package transcript

import (
	"slices"

	"orca/chat"
)

// toggle names something that the user can open: an item, or the run that
// it is in. Toggles are kept for every chat that the transcript has shown.
type toggle struct {
	chat     chat.ID
	position chat.Position
	run      bool
}

// open reports whether an item shows all that it has.
func (t *Transcript) open(item *chat.Item) bool {
	if open, set := t.toggles[toggle{t.id, item.Position, false}]; set {
		return open
	}
	return item.Kind == chat.KindReasoning && item.State == chat.Running
}

// flip returns the action that opens an item, or closes it again.
func (t *Transcript) flip(item *chat.Item) func() {
	key, open := toggle{t.id, item.Position, false}, t.open(item)
	return func() {
		t.toggles[key] = !open
		delete(t.wholes, key.position)
		t.rebuild()
	}
}

// runOpen asks every member, because paging can give a run a new first one.
func (t *Transcript) runOpen(run []*chat.Item) bool {
	return slices.ContainsFunc(run, func(item *chat.Item) bool { return t.toggles[toggle{t.id, item.Position, true}] })
}

func (t *Transcript) flipRun(run []*chat.Item) func() {
	open := t.runOpen(run)
	var keys []toggle
	for _, item := range run {
		keys = append(keys, toggle{t.id, item.Position, true})
	}
	return func() {
		for _, key := range keys {
			t.toggles[key] = !open
		}
		t.rebuild()
	}
}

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
