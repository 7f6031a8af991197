package views

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/internal/match"
	"orca/views/internal/describe"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/palette"
	"orca/views/internal/transcript"
)

// Search is what the window asks about the text of histories. Each call may
// wait for a pause in typing, and may end the last of its kind unanswered.
type Search struct {
	All func(text string, done func(chat.Results, *chat.Refusal))
	// In counts a text in each item of one chat, from a position on.
	In func(id chat.ID, text string, from chat.Position, done func([]chat.Occurrences, *chat.Refusal))
}

// searching is the window's part in a search.
type searching struct {
	search Search
	// hit is what to land on once the chat hitIn is shown.
	hit   transcript.Match
	hitIn chat.ID
}

func (w *Window) findCommand() command {
	find := func() {
		w.uncoverChat()
		w.pane.Find()
		w.frame.Refresh() // a toast makes way for the bar
	}
	return command{key: "search.find", icon: look.IconSearch, chords: chords(mod, fyne.KeyF), run: find, waits: true, off: !w.settled() || !w.reached()}
}

// findNext asks the driver about Shift, since Fyne gives a function key without its modifiers.
func (w *Window) findNext() {
	direction := 1
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0 {
		direction = -1
	}
	w.pane.FindNext(direction)
	w.frame.Refresh()
}

func (w *Window) findInChat(text string, from chat.Position, done func([]chat.Occurrences, *chat.Refusal)) {
	w.search.In(w.shown, text, from, done)
}

func (w *Window) searchHistories(text string, found func(hits []palette.Hit, note string)) {
	words := w.kit.Words
	w.search.All(text, func(results chat.Results, refusal *chat.Refusal) {
		var hits []palette.Hit
		for _, hit := range results.Hits {
			hits = append(hits, w.hitEntry(text, hit))
		}
		switch w.noteDamage(refusal); {
		case refusal != nil:
			found(nil, words.Refusal(refusal))
		case results.More:
			found(hits, words.Text("search.narrow"))
		default:
			found(hits, "")
		}
	})
}

func (w *Window) hitEntry(text string, hit chat.Hit) palette.Hit {
	words := w.kit.Words
	entry := palette.Hit{Key: fmt.Sprint(hit.Chat, " ", hit.Position), Listed: !hit.Closed, Entry: palette.Entry{
		Icon: hitIcon(hit.Kind), Title: describe.Name(words, chat.Record{Name: hit.Name}), Detail: hostpath.Base(hit.Project),
		Hint: words.Age(w.hostNow().Sub(hit.At)), Run: func() { w.openHit(text, hit) },
	}}
	if hit.Position != 0 {
		entry.Snippet, entry.Matches = hit.Snippet, hit.Matches
	}
	if hit.Closed {
		entry.Hint = words.Text("search.closed") + "  ·  " + entry.Hint
	}
	return entry
}

func hitIcon(kind chat.Kind) paint.Icon {
	switch kind {
	case chat.KindReply, chat.KindSubagent:
		return look.IconAgent
	case chat.KindReasoning:
		return look.IconThought
	case chat.KindTool, chat.KindTask:
		return look.IconTerminal
	case chat.KindApproval, chat.KindQuestion:
		return look.IconWaiting
	case chat.KindPlan, chat.KindChecklist:
		return look.IconList
	default:
		return look.IconChat
	}
}

// openHit has the chat's first page be the hit's, so that nothing else is loaded.
func (w *Window) openHit(text string, hit chat.Hit) {
	if hit.Position != 0 {
		w.hit, w.hitIn = transcript.Match{Query: match.Words(text), Position: hit.Position}, hit.Chat
		w.state.Places[hit.Chat] = transcript.Place{Position: hit.Position}
	}
	if _, listed := w.list.Chat(hit.Chat); !listed {
		w.reopen(hit.Chat)
	} else if w.open(hit.Chat); !w.expecting {
		w.landOnHit()
	}
}

func (w *Window) landOnHit() {
	if w.hitIn == w.shown {
		w.pane.Land(w.hit)
	}
	w.hitIn = ""
}
