package views

import (
	"reflect"
	"slices"

	"orca/chat"
	"orca/views/internal/describe"
	"orca/views/internal/overview"
)

// Need is a chat that waits for the user.
type Need struct {
	Chat chat.ID
	Name string
}

// needs is what the desktop was last told of those chats.
type needs struct {
	told               []Need
	language, standing string
}

func (w *Window) showNeeds() {
	now := needs{language: w.kit.Words.Language(), standing: w.Standing()}
	for summary := range w.board.In(overview.Waiting) {
		now.told = append(now.told, Need{summary.ID, describe.Name(w.kit.Words, summary.Record)})
	}
	if !reflect.DeepEqual(now, w.needs) {
		w.needs = now
		w.desktop.ShowNeeds(now.told)
	}
}

// openNeedy goes round the chats that wait for an answer, from the one that has
// waited longest. With no other waiting, it opens the one that is longest unread.
func (w *Window) openNeedy() {
	if w.unreached() {
		return
	}
	waiting := slices.Collect(w.board.In(overview.Waiting))
	here := slices.IndexFunc(waiting, func(s chat.Summary) bool { return s.ID == w.state.Chat })
	if len(waiting) > 1 || len(waiting) == 1 && here < 0 {
		w.open(waiting[(here+1)%len(waiting)].ID)
		return
	}
	var oldest chat.Summary
	for s := range w.board.All() {
		if s.Unread && s.ID != w.state.Chat && (oldest.ID == "" || s.Since.Before(oldest.Since)) {
			oldest = s
		}
	}
	if oldest.ID != "" {
		w.open(oldest.ID)
	} else if here < 0 {
		w.Tell(w.kit.Words.Text("views.noneNeedsYou"))
	}
}
