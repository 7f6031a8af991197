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

// resume opens what the last run left open, or else the top chat.
func (w *Window) resume() {
	if w.state.Overview {
		w.showOverview()
		return
	}
	if _, listed := w.list.Chat(w.state.Chat); !listed {
		w.state.Chat = ""
		for summary := range w.list.All() {
			w.state.Chat = summary.ID
			break
		}
	}
	w.open(w.state.Chat)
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
		if w.tied == w.frame.toast && id != w.tiedTo {
			w.removeToast()
		}
	}
	settled := id == w.shown && w.shown == w.state.Chat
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
	case settled:
		w.arrive()
	default:
		w.watch()
	}
	w.markRead()
	w.updateMenuBar()
}

// tieToast says that the toast on show is about one chat, or about this moment.
func (w *Window) tieToast(id chat.ID) { w.tied, w.tiedTo = w.frame.toast, id }

// watch loads the selected chat. The last stays on screen until it is there.
func (w *Window) watch() {
	id := w.state.Chat
	w.SaveDraft()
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
	w.SaveDraft()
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
	defer w.followChat()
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

// step opens the chat that many rows away, round the ends.
func (w *Window) step(rows int) {
	if ids := slices.Collect(w.sidebar.Rows()); len(ids) > 0 {
		i := slices.Index(ids, w.state.Chat)
		if i < 0 && rows < 0 {
			i = 0
		}
		w.open(ids[(i+rows+len(ids))%len(ids)])
	}
}

// openRow opens the chat in that row, counted from 1.
func (w *Window) openRow(number int) {
	for id := range w.sidebar.Rows() {
		if number--; number == 0 {
			w.open(id)
			return
		}
	}
}

func (w *Window) inView(id chat.ID) bool {
	return id == w.state.Chat && id != w.keptUnread && !w.behind
}

func (w *Window) markRead() {
	if summary, _ := w.list.Chat(w.state.Chat); summary.Unread && w.inView(summary.ID) && w.reached() {
		w.chats.MarkUnread(summary.ID, false, unheeded)
	}
}

// readInView marks the chat in view as read, and returns the summaries as they
// will then be, so that its row doesn't flash bold.
func (w *Window) readInView(changed []chat.Summary) []chat.Summary {
	if i := slices.IndexFunc(changed, func(s chat.Summary) bool { return s.Unread && w.inView(s.ID) }); i >= 0 && w.reached() {
		changed = slices.Clone(changed)
		changed[i].Unread = false
		w.chats.MarkUnread(changed[i].ID, false, unheeded)
	}
	return changed
}

// unheeded ends a command that the user didn't give. If storage is failing, the banner says so.
func unheeded(*chat.Refusal) {}
