package views

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/describe"
	"orca/views/internal/overview"
	"orca/views/internal/prompt"
)

const overviewKey = "overview.title"

// fewToStop is the most chats that Stop all stops without asking.
const fewToStop = 2

// overseeing is the overview. While it is open, no chat is selected or shown.
type overseeing struct {
	board    *overview.Board
	overview *overview.View // made anew for each language and palette
	// cameFrom is the chat that was open before it, or before the welcome screen.
	cameFrom chat.ID
}

func (w *Window) buildOverview() {
	w.overview = overview.New(w.kit, overview.Config{
		Board: w.board, Parking: w.pane.Cards(), Says: w.sidebar.Says, Now: func() time.Time { return w.now() }, HostNow: w.hostNow,
		Intents: overview.Intents{
			Open: w.open, Continue: w.sendContinue, Review: w.reviewWork,
			Stop:    func(id chat.ID) { w.chats.Stop(id, w.report(id)) },
			StopAll: w.stopAll, ContinueAll: w.continueAll, NewChat: w.newChatHere,
			Menu:   func(id chat.ID, at fyne.Position) { w.popUp(at, w.menuItems(w.chatCommands(id))) },
			Answer: w.answer, Unsent: w.keepWords, OpenLink: w.desktop.OpenLink,
			OpenPath: w.openPathOf,
		},
	})
	w.overview.SetBehind(w.behind)
}

// showBoard brings all that counts the chats up to date.
func (w *Window) showBoard() {
	w.overview.Changed(w.complete())
	w.sidebar.SetOverview(w.board.Count(overview.Waiting), w.state.Overview)
	w.showNeeds()
	w.notifyUnseen()
}

func (w *Window) showOverview() {
	if w.state.Overview && w.frame.main == w.overview {
		return
	}
	w.endToast(w.tied)
	w.leave()
	w.pane.Cards().Clear()
	if w.state.Chat != "" {
		w.cameFrom = w.state.Chat
	}
	w.state.Chat, w.state.Overview, w.wanted, w.keptUnread = "", true, "", ""
	w.sidebar.Select("")
	w.chats.Watch("", chat.Range{}, Watcher{})
	w.overview.Open()
	w.showBoard()
	w.frame.show(w.overview)
	w.arrive()
	w.withdrawDigest()
	w.updateMenuBar()
}

// toggleOverview opens the overview, or goes back to the chat that it was opened from.
func (w *Window) toggleOverview() {
	if _, listed := w.list.Chat(w.cameFrom); listed && w.state.Overview {
		w.open(w.cameFrom)
	} else {
		w.showOverview()
	}
}

// allow and deny are the chords, for the card on show.
func (w *Window) allow() {
	if w.state.Overview {
		w.overview.Allow()
	} else {
		w.pane.Allow()
	}
}

func (w *Window) deny() {
	if w.state.Overview {
		w.overview.Deny()
	} else {
		w.pane.Deny()
	}
}

// reviewWork shows the changes that a row counts, or with none the whole branch.
func (w *Window) reviewWork(id chat.ID) {
	if summary, _ := w.list.Chat(id); summary.Checkout != nil && summary.Checkout.Files > 0 {
		w.showChanges(id, chat.Uncommitted)
	} else {
		w.showChanges(id, chat.WholeBranch)
	}
}

func (w *Window) continueAll() {
	for _, summary := range slices.Collect(w.board.In(overview.Interrupted)) {
		w.sendContinue(summary.ID)
	}
}

// stopAll also stops the chats that begin to work while it asks. It always asks
// about an idle chat's background work, which the overview doesn't show.
func (w *Window) stopAll() {
	chats, background := w.board.Stoppable(), w.board.InBackground()
	stop := func() { w.chats.StopAll(w.report("")) }
	if len(chats) <= fewToStop && len(background) == 0 {
		stop()
	} else {
		prompt.StopAll(w.kit, w.window.Canvas(), w.workOf(append(chats, background...)), stop)
	}
}

func (w *Window) workOf(chats []chat.Summary) (work []prompt.Work) {
	for _, summary := range chats {
		mark, ink := describe.Mark(w.kit.Colors, summary)
		work = append(work, prompt.Work{Mark: mark, Ink: ink, Name: describe.Name(w.kit.Words, summary.Record), Says: w.sidebar.Says(summary)})
	}
	return work
}
