package views

import (
	"slices"
	"time"

	"orca/chat"
	"orca/views/internal/describe"
	"orca/views/internal/overview"
)

// Within burstTime, notifications past the first burstSize make one digest.
const burstSize, burstTime = 3, 10 * time.Second

// digestID stands for a chat in the notification about many.
const digestID chat.ID = ""

// news is what the desktop has been told, or is about to be.
type news struct {
	// unseen holds the chats to tell of, unless the overview turns out to show them.
	unseen []chat.ID
	recent []time.Time // the latest notifications about one chat

	digested    map[chat.ID]bool
	digestStale bool
	digestShown time.Time // zero while there is none
}

// notify tells the desktop of chats that come to need the user, or to finish,
// out of view. It is given an update before the list is.
func (w *Window) notify(statuses chat.Statuses) {
	for _, id := range statuses.Removed {
		w.withdraw(id)
	}
	for _, now := range statuses.Changed {
		before, _ := w.list.Chat(now.ID)
		switch news := !w.inView(now.ID) && notable(before, now, w.settings.Notifications); {
		case before.Status == "" || now.Status == "": // what a start finds is no news, nor what is veiled
		case news && w.state.Overview && !w.behind:
			w.withdraw(now.ID)
			w.news.unseen = append(w.news.unseen, now.ID)
		case news:
			w.announce(now)
		case before.Status == chat.Waiting && now.Status != chat.Waiting, before.Unread && !now.Unread:
			w.withdraw(now.ID)
		}
	}
}

// notifyUnseen tells of the news that the overview has no room for, once it has its cards.
func (w *Window) notifyUnseen() {
	w.news.unseen = slices.DeleteFunc(w.news.unseen, func(id chat.ID) bool {
		if w.board.Reading(id) {
			return false
		}
		if summary, _ := w.list.Chat(id); !w.inView(id) && (w.behind || !w.overview.Shows(id)) {
			w.announce(summary)
		}
		return true
	})
}

func (w *Window) announce(summary chat.Summary) {
	n, now := &w.news, w.now()
	n.recent = slices.DeleteFunc(n.recent, func(at time.Time) bool { return now.Sub(at) >= burstTime })
	if len(n.recent) >= burstSize {
		if n.digested == nil {
			n.digested = map[chat.ID]bool{}
		}
		n.digested[summary.ID], n.digestStale = true, true
		return
	}
	n.recent = append(n.recent, now)
	delete(n.digested, summary.ID)
	body := w.sidebar.Says(summary)
	if len(summary.Cards) > 1 {
		body = w.kit.Words.Count("overview.cardsWait", len(summary.Cards))
	}
	w.desktop.Notify(summary.ID, describe.Name(w.kit.Words, summary.Record), body)
}

// notifyDigest is called by the clock. It renews the digest once in burstTime at most.
func (w *Window) notifyDigest() {
	switch n := &w.news; {
	case len(n.digested) == 0:
		w.withdrawDigest()
	case n.digestStale && w.now().Sub(n.digestShown) >= burstTime:
		n.digestStale, n.digestShown = false, w.now()
		w.desktop.Notify(digestID, w.kit.Words.Count("overview.moreNews", len(n.digested)), overview.Tally(w.kit.Words, w.board))
	}
}

func (w *Window) withdrawDigest() {
	clear(w.news.digested)
	if !w.news.digestShown.IsZero() {
		w.news.digestShown = time.Time{}
		w.desktop.Withdraw(digestID)
	}
}

func (w *Window) withdraw(id chat.ID) {
	w.news.unseen = slices.DeleteFunc(w.news.unseen, func(other chat.ID) bool { return other == id })
	delete(w.news.digested, id)
	w.desktop.Withdraw(id)
}

// notable reports whether a change is worth a notification at that setting.
func notable(before, now chat.Summary, setting string) bool {
	// Updates are merged, so a short turn may show only as a later Since.
	moved := now.Status != before.Status || now.Since.After(before.Since) && now.Unread ||
		slices.ContainsFunc(now.Cards, func(card chat.Position) bool { return !slices.Contains(before.Cards, card) })
	switch {
	case setting == "off" || !moved || now.Stopping || before.Stopping:
		return false
	case now.Status != chat.Idle:
		return now.Status == chat.Waiting
	case now.Trouble != nil:
		return now.Trouble.Reason != chat.StoppedFirst
	case !now.Unread:
		return false
	case now.Verdict == chat.Completed:
		return setting == "all" && (now.FollowUps == 0 || now.Paused)
	default:
		return now.Verdict == chat.Failed
	}
}

// Open shows a chat, or with no id the overview, as a click on a notification
// asks. A question that is being put to the user stays in front, over the chat that it is about.
func (w *Window) Open(id chat.ID) {
	if w.inSettings() {
		w.preferences.Sheet.Dismiss()
	}
	switch _, listed := w.list.Chat(id); {
	case w.covered():
	case listed:
		w.open(id)
	case id == digestID && w.listKnown:
		w.showOverview()
	}
}
