package views

import (
	"strconv"
	"time"

	"orca/chat"
	"orca/views/internal/limit"
)

func (w *Window) send(clientID string, content chat.Content) { w.sendTo(w.shown, clientID, content) }

// sendTo stores the draft first, so that the text survives a crash at any moment.
func (w *Window) sendTo(id chat.ID, clientID string, content chat.Content) {
	if w.saveDraft(); w.unreached() {
		w.pane.Withdrawn(clientID)
		return
	}
	w.sending++
	w.chats.Send(w.record(id), clientID, content, func(refusal *chat.Refusal, withdrawn bool) {
		w.sending--
		if withdrawn {
			w.pane.Withdrawn(clientID)
			return
		}
		if id != w.shown && refusal == nil {
			w.compose.TakeFromDraft(id, content)
			if nextID, next := w.pane.Composer().StoredUnseen(id); nextID != "" {
				w.sendTo(id, nextID, next)
			}
			return
		}
		w.pane.Sent(clientID, refusal)
		if id != w.shown {
			w.report(id)(refusal)
		}
		w.saveDraft()
	})
}

func (w *Window) retry(in chat.Record, position chat.Position) func() {
	return func() {
		w.chats.Retry(in, position, func(refusal *chat.Refusal, _ bool) { w.report(in.ID)(refusal) })
	}
}

// continueChat asks the agent to take up an unfinished turn, and leaves the
// draft alone. Its client id names the turn's end, so two clicks send once.
func (w *Window) continueChat() {
	w.pane.ShowTrouble(nil)
	w.pane.Transcript().ToEnd()
	w.sendContinue(w.shown)
}

func (w *Window) sendContinue(id chat.ID) {
	halted, _ := w.list.Chat(id)
	clientID := "continue-" + strconv.FormatInt(halted.Since.UnixNano(), 10)
	w.chats.Send(w.record(id), clientID, chat.Content{Text: w.kit.Words.Text("cli.continueMessage")}, func(refusal *chat.Refusal, _ bool) {
		w.report(id)(refusal)
	})
}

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
