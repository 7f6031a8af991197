package views

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/views/internal/describe"
	"orca/views/internal/prompt"
)

// Tell shows a passing message.
func (w *Window) Tell(message string) {
	if w.preferences != nil {
		w.preferences.Tell(message)
	} else {
		w.toast(message, "", nil)
	}
}

// report returns the end of a command: a refusal shows in that chat's pane if
// it is on screen, and else in a toast that names the chat.
func (w *Window) report(id chat.ID) Done {
	return func(refusal *chat.Refusal) {
		w.noteDamage(refusal)
		switch {
		case refusal == nil:
		case id != "" && id == w.shown && !w.frame.chatCovered():
			w.pane.ShowTrouble(refusal)
		default:
			words := w.kit.Words
			lines := words.Explain(refusal)
			if about, listed := w.list.Chat(id); listed {
				lines = slices.Insert(lines, 0, describe.Name(words, about.Record))
			}
			w.Tell(strings.Join(lines, "\n"))
			w.tieToast(id)
		}
	}
}

// then is report, with a step that follows if the command was carried out.
func (w *Window) then(id chat.ID, next func()) Done {
	return func(refusal *chat.Refusal) {
		if w.report(id)(refusal); refusal == nil {
			next()
		}
	}
}

// unheeded ends a command that the user didn't give. If storage is failing, the banner says so.
func unheeded(*chat.Refusal) {}

// toast shows a passing message in place of the last. It has a button with the words of that key, unless accept is nil.
func (w *Window) toast(message, buttonKey string, accept func()) *prompt.Toast {
	w.removeToast()
	w.frame.setToast(prompt.NewToast(w.kit, message, buttonKey, accept, w.removeToast))
	return w.frame.toast
}

func (w *Window) toastWithUndo(message string, undo func()) { w.toast(message, "prompt.undo", undo) }

// toastUntilEnded tells of work under way, until endToast.
func (w *Window) toastUntilEnded(message string, cancel func()) *prompt.Toast {
	toast := w.toast(message, "prompt.cancel", cancel)
	toast.Lasting = true
	return toast
}

// endToast removes a toast, unless another has taken its place.
func (w *Window) endToast(toast *prompt.Toast) {
	if w.frame.toast == toast {
		w.removeToast()
	}
}

func (w *Window) removeToast() {
	if toast := w.frame.toast; toast != nil {
		if toast.HasFocus() {
			w.focusChat()
		}
		w.frame.setToast(nil)
	}
}

// closeToast is Esc's removal of a toast, and reports whether one went. One that tells of work under way stays.
func (w *Window) closeToast() bool {
	if w.frame.toast == nil || w.frame.toast.Lasting {
		return false
	}
	w.removeToast()
	return true
}

// tieToast says that the toast on show is about one chat, or about this moment.
func (w *Window) tieToast(id chat.ID) { w.tied, w.tiedTo = w.frame.toast, id }

func (w *Window) tellFailure(failure string) {
	if failure != "" {
		w.Tell(failure)
	}
}
