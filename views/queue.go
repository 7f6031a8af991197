package views

import (
	"orca/chat"
	"orca/views/internal/prompt"
)

func (w *Window) steer(followUp chat.FollowUp) {
	w.pane.Transcript().ToEnd()
	w.chats.Steer(w.shown, followUp.ID, w.report(w.shown))
}

func (w *Window) steerNext() {
	if followUp, waits := w.pane.NextFollowUp(); waits {
		w.steer(followUp)
	}
}

func (w *Window) deleteFollowUp(followUp chat.FollowUp) {
	w.chats.DeleteFollowUp(w.shown, followUp.ID, w.report(w.shown))
}

func (w *Window) resumeQueue() {
	w.pane.Transcript().ToEnd()
	w.chats.Resume(w.shown, w.report(w.shown))
}

// editFollowUp moves the new text to the composer if the follow-up went out meanwhile.
func (w *Window) editFollowUp(followUp chat.FollowUp) {
	id := w.shown
	w.pane.Focus() // where the keyboard returns, since the row may be gone by then
	dialog := prompt.EditFollowUp(w.kit, w.window.Canvas(), followUp.Text, w.settings.ModEnter, func(text string, done func(*chat.Refusal)) {
		edited := chat.Content{Text: text, Images: followUp.Images}
		w.chats.EditFollowUp(id, followUp.ID, edited, func(refusal *chat.Refusal) {
			if refusal == nil || refusal.Reason != chat.FollowUpGone || id != w.shown {
				done(refusal)
				return
			}
			done(nil)
			w.pane.Offer(edited)
			w.pane.ShowTrouble(refusal)
		})
	})
	w.keepWriting(id, "", dialog)
}
