package views

import (
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/overview"
	"orca/views/internal/prompt"
)

// composer is what takes the keyboard once a chat has arrived.
type composer interface {
	fyne.Focusable
	fyne.Shortcutable
}

// switching is the way from one chat to the next. A chat is wanted until the
// list holds it, then selected, and shown once its draft has been read.
type switching struct {
	wanted chat.ID
	shown  chat.ID // in the pane
	// While a chat is expected, what the user types is kept for it.
	expecting  bool
	typedAhead []func()
	// edits holds the new words of earlier messages, until they are sent.
	edits map[messageKey]string
	// tied is a toast that goes when any chat but tiedTo is opened.
	tied   *prompt.Toast
	tiedTo chat.ID
}

// settled reports whether a chat is on show, and no other is on its way.
func (w *Window) settled() bool { return w.shown != "" && !w.expecting }

// resume opens what the last run left open, or else the top chat.
func (w *Window) resume() {
	if w.state.Overview {
		w.showOverview()
		return
	}
	w.state.Chat = w.listedOrTop(w.state.Chat)
	w.open(w.state.Chat)
}

// listedOrTop returns a chat that is listed, and for any other the top one, or none.
func (w *Window) listedOrTop(id chat.ID) chat.ID {
	if _, listed := w.list.Chat(id); listed {
		return id
	}
	for summary := range w.list.All() {
		return summary.ID
	}
	return ""
}

// want opens a chat as soon as it is listed.
func (w *Window) want(id chat.ID) {
	if _, listed := w.list.Chat(id); listed {
		w.open(id)
	} else {
		w.wanted = id
	}
}

// open selects a chat, or with an empty id the welcome screen.
func (w *Window) open(id chat.ID) {
	if id != w.state.Chat {
		w.keptUnread = ""
		if id != w.tiedTo {
			w.endToast(w.tied)
		}
	}
	onShow := id == w.shown && w.shown == w.state.Chat
	w.state.Chat, w.state.Overview, w.wanted = id, false, ""
	w.sidebar.SetOverview(w.board.Count(overview.Waiting), false)
	w.sidebar.Select(id)
	w.board.Seen(id)
	switch {
	case id == "":
		w.leave()
		w.chats.Watch("", chat.Range{}, Watcher{})
		w.showWelcome()
		w.arrive()
	case onShow:
		w.arrive()
	default:
		w.watch()
	}
	w.markRead()
	w.updateMenuBar()
}

// watch loads the selected chat. The last stays on screen until it is there.
func (w *Window) watch() {
	id := w.state.Chat
	w.saveDraft()
	w.keepPlace()
	w.expect()
	place := w.state.Places[id]
	w.chats.Watch(id, place.Range(), Watcher{
		Opened: func(read func() chat.Content) {
			summary, _ := w.list.Chat(id)
			w.leave()
			draft := read()
			w.shown = id
			w.pane.Open(summary, draft, place)
			w.learnVenue()
			w.frame.show(w.pane)
			w.arrive()
			w.landOnHit()
		},
		Updated: func(update chat.Update) {
			defer w.contain(id)
			w.pane.Apply(update)
		},
		Failed: func(refusal *chat.Refusal) {
			w.noteDamage(refusal)
			if w.pane.SetUnloadable(refusal); !w.reached() {
				w.keepHistory()
			}
		},
	})
}

// leave keeps what the pane knows of its chat, or the overview of its cards.
func (w *Window) leave() {
	w.overview.Close()
	w.saveDraft()
	w.keepPlace()
	w.noteHistory()
	w.changes.pane.Leave()
	w.shown = ""
}

func (w *Window) expect() {
	w.expecting = true
	if !w.covered() {
		w.window.Canvas().Unfocus()
	}
}

// arrive ends the expecting, with the chat or without it.
func (w *Window) arrive() {
	typed := w.typedAhead
	w.expecting, w.typedAhead = false, nil
	defer w.bringChanges()
	if w.changes.wanted.chat != w.shown {
		w.uncoverChat()
	}
	w.focusChat()
	for _, input := range typed {
		input()
	}
}

// typeAhead keeps an edit for the box that has the keyboard once the expected chat has arrived.
func (w *Window) typeAhead(edit func(composer)) {
	w.typedAhead = append(w.typedAhead, func() {
		if box, focused := w.window.Canvas().Focused().(composer); focused && w.shown != "" && !w.covered() && !w.inChanges() {
			edit(box)
		}
	})
}

func (w *Window) focusChat() {
	switch {
	case w.frame.chatCovered():
		w.changes.pane.Focus()
	case w.shown != "":
		w.pane.Focus()
	case !w.covered():
		w.window.Canvas().Unfocus()
	}
}

// neighbour returns the chat that takes over from one that goes: the next
// that stays, or else the one before.
func (w *Window) neighbour(id chat.ID, removed []chat.ID) chat.ID {
	var before chat.ID
	passed := false
	for summary := range w.list.All() {
		switch {
		case slices.Contains(removed, summary.ID):
			passed = passed || summary.ID == id
		case passed:
			return summary.ID
		default:
			before = summary.ID
		}
	}
	return before
}
