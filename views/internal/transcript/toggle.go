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
