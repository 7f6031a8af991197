package views

import (
	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/prompt"
	"orca/views/internal/transcript"
)

// Checkpoints is what the window asks of a host to put files back. A position is that
// of a message or of a restore's note, or [chat.End] to undo the last restore.
type Checkpoints struct {
	Preview func(id chat.ID, position chat.Position, done func(chat.Restoration, *chat.Refusal))
	// Restore and Rewind do what the preview with that key showed. Rewind then goes on as [Chats.Rewind].
	Restore func(id chat.ID, position chat.Position, key string, done func(chat.Restoration, *chat.Refusal))
	Rewind  func(in chat.Record, position chat.Position, clientID string, content chat.Content, key string,
		done func(restored chat.Restoration, refusal *chat.Refusal, withdrawn bool))
}

func (w *Window) filesAt(id chat.ID, position chat.Position) prompt.Files {
	return prompt.Files{
		Preview: func(done func(chat.Restoration, *chat.Refusal)) { w.checkpoints.Preview(id, position, done) },
		Restore: func(key string, done func(*chat.Refusal)) {
			w.checkpoints.Restore(id, position, key, func(restored chat.Restoration, refusal *chat.Refusal) {
				if refusal != nil && !w.covered() { // its dialog was dismissed meanwhile
					w.report(id)(refusal)
				}
				if done(refusal); refusal == nil {
					w.offerUndo(id, restored)
				}
			})
		},
	}
}

// restoreFiles asks about going back to before a message, or before the restore of a note.
func (w *Window) restoreFiles(item chat.Item) {
	var message *string
	if item.Kind == chat.KindMessage {
		message = new(transcript.Brief(item.Text))
	}
	w.toChat() // where the keyboard returns
	prompt.Restore(w.kit, w.window.Canvas(), message, w.filesAt(w.shown, item.Position))
}

// offerUndo tells of a restore. Its Undo asks nothing, unless it would now do more than take that back.
func (w *Window) offerUndo(id chat.ID, restored chat.Restoration) {
	if restored.Count() == 0 || id != w.shown {
		return
	}
	w.toastWithUndo(w.kit.Words.Count("checkpoints.restored", restored.Count()), func() {
		w.checkpoints.Restore(id, chat.End, restored.UndoKey, func(_ chat.Restoration, refusal *chat.Refusal) {
			if refusal != nil && refusal.Reason == chat.PreviewOutdated && id == w.shown && !w.covered() {
				w.undoRestore()
			} else {
				w.report(id)(refusal)
			}
		})
	})
	w.tieToast(id)
}

func (w *Window) undoRestore() { w.restoreFiles(chat.Item{Position: chat.End}) }

// restoreCommands need nothing of the agent, only checkpoints.
func (w *Window) restoreCommands(busy bool) []command {
	var messages, restores bool
	if w.settled() {
		messages, restores = w.pane.Transcript().Checkpoints()
	}
	why := w.kit.Words.Refusal(chat.Refuse(chat.ChatBusy, chat.Facts{}))
	pick := func() { w.pickAmong(transcript.Restorable, "checkpoints.restoreHint", w.restoreFiles) }
	return []command{
		onlyIf(messages, command{key: "checkpoints.restoreEarlier", icon: look.IconHistory, run: pick, off: busy, whyOff: why}),
		onlyIf(restores, command{key: "checkpoints.undoLast", icon: look.IconHistory, run: w.undoRestore, off: busy, whyOff: why}),
	}
}
