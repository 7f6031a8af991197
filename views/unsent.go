package views

import (
	"maps"
	"slices"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/prompt"
)

// writing is the latest dialog in which the user wrote to a chat.
type writing struct {
	chat   chat.ID
	dialog *prompt.Writing
	// lead goes before the text in a draft, so that sending it does what the dialog would have.
	lead string
}

// keepWords adds to a chat's draft what was typed elsewhere and wasn't sent.
func (w *Window) keepWords(id chat.ID, words string) { w.keepContent(id, chat.Content{Text: words}) }

func (w *Window) keepContent(id chat.ID, content chat.Content) {
	if id != w.shown {
		w.compose.AddToDraft(id, content)
		return
	}
	w.pane.Offer(content)
	w.saveDraft()
}

// Unsent puts in a chat's draft a message that an earlier run sent and the host has now refused.
func (w *Window) Unsent(id chat.ID, message chat.Content, refusal *chat.Refusal) {
	w.keepContent(id, message)
	w.report(id)(refusal)
}

// keepWriting has a dialog's text move to the draft if it goes unsaved.
func (w *Window) keepWriting(id chat.ID, lead string, dialog *prompt.Writing) {
	w.writing = writing{id, dialog, lead}
	dialog.OnUnsaved = func(text string) { w.keepWords(id, lead+text) }
}

// answer keeps the words of a refused answer, unless their card is still there to hold them.
func (w *Window) answer(dock *card.Dock, id chat.ID, position chat.Position, answer chat.Answer) {
	words := dock.Sent()
	w.chats.Answer(id, position, answer, func(refusal *chat.Refusal) {
		if refusal != nil && words != "" && !dock.Holds(id, position) {
			w.keepWords(id, words)
		}
		if w.report(id)(refusal); refusal != nil && dock.Shows(id, position) {
			dock.Refused()
		}
	})
}

// abandonCards keeps the words of cards that went out of sight of the pane.
func (w *Window) abandonCards(statuses chat.Statuses) {
	for _, id := range statuses.Removed {
		w.pane.Cards().Abandon(id)
	}
	for _, summary := range statuses.Changed {
		if summary.ID != w.shown && summary.Status != "" && (summary.Status != chat.Waiting || len(summary.Cards) > 0) {
			w.pane.Cards().Abandon(summary.ID, summary.Cards...)
		}
	}
}

// strayWords returns all that is typed in cards and dialogs, by chat, after what the last run left.
func (w *Window) strayWords() map[chat.ID]string {
	stray := maps.Clone(w.state.Stray)
	add := func(id chat.ID, words string) {
		if words == "" {
			return
		}
		if stray == nil {
			stray = map[chat.ID]string{}
		}
		stray[id] = chat.Content{Text: stray[id]}.Join(chat.Content{Text: words}).Text
	}
	w.overview.Typed(add)
	w.pane.Cards().Typed(add)
	w.pane.Cards().Parked(add)
	if last := w.writing; last.dialog != nil && last.dialog.Unsaved() != "" {
		add(last.chat, last.lead+last.dialog.Unsaved())
	}
	for _, key := range slices.SortedFunc(maps.Keys(w.edits), func(a, b messageKey) int { return int(a.position - b.position) }) {
		add(key.chat, w.edits[key])
	}
	return stray
}

// recoverStray moves to the drafts what a crash left, once they can be stored.
func (w *Window) recoverStray() {
	if w.complete() {
		for id, words := range w.state.Stray {
			w.keepWords(id, words)
		}
		w.state.Stray = nil
	}
}

// SaveLast hands over the open chat's draft, and adds to the drafts all that is
// typed in cards and dialogs. Call it once, when the window has gone. It draws nothing.
func (w *Window) SaveLast() {
	w.saveDraft()
	w.saveNotes()
	if w.trouble != nil || !w.reached() {
		return // they stay in the state, for a run that can store them
	}
	for id, words := range w.strayWords() {
		w.compose.AddToDraft(id, chat.Content{Text: words})
	}
	w.strayDrafted = true
}
