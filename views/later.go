package views

import (
	"time"

	"orca/chat"
	"orca/views/internal/limit"
)

// resetMargin allows for a clock that is ahead of the service's.
const resetMargin = time.Minute

// continueLater has the open chat go on by itself once its limit has reset.
func (w *Window) continueLater() {
	open, _ := w.list.Chat(w.shown)
	if resets, _ := limit.Reached(open); !resets.IsZero() {
		later := &chat.Later{At: resets.Add(resetMargin), Text: w.kit.Words.Text("cli.continueMessage")}
		w.chats.SendLater(open.ID, later, w.report(open.ID))
	}
}

func (w *Window) cancelLater() { w.chats.SendLater(w.shown, nil, w.report(w.shown)) }
