package views

import (
	"github.com/google/uuid"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/look"
	"orca/views/internal/palette"
	"orca/views/internal/prompt"
	"orca/views/internal/transcript"
)

// mostMessages is how many of a chat's latest messages a list offers.
const mostMessages = 200

// messageKey names one message of one chat.
type messageKey struct {
	chat     chat.ID
	position chat.Position
}

// editMessage asks for an earlier message's new words. The composer's draft has
// no part in it, and an edit that isn't sent comes back with its message.
func (w *Window) editMessage(message chat.Item) {
	record := w.record(w.shown)
	key, clientID := messageKey{record.ID, message.Position}, uuid.NewString()
	// A dialog that was dismissed meanwhile can't show its refusal.
	end := func(done func(*chat.Refusal), refusal *chat.Refusal) {
		if refusal == nil {
			delete(w.edits, key)
			clientID = uuid.NewString() // what was typed meanwhile must not pass for sent
		} else if !w.covered() {
			w.report(record.ID)(refusal)
		}
		done(refusal)
	}
	ended := func(done func(*chat.Refusal), refusal *chat.Refusal, withdrawn bool) {
		if withdrawn { // which leaves the dialog nothing to wait for, and the edit kept
			done(nil)
		} else {
			end(done, refusal)
		}
	}
	var files *prompt.Files
	if transcript.Restorable(message) {
		files = new(w.filesAt(record.ID, message.Position))
	}
	w.toChat() // where the keyboard returns
	prompt.Rewind(w.kit, w.window.Canvas(), w.settings.ModEnter, prompt.Rewinding{
		Message: chat.Content{Text: message.Text, Images: message.Images}, Text: w.edits[key], Tasks: len(w.pane.Tasks()) > 0,
		Changed: func(text string) {
			if w.keepEdit(key, text); text == message.Text {
				delete(w.edits, key)
			}
		},
		Rewind: func(content chat.Content, done func(*chat.Refusal)) {
			w.chats.Rewind(record, message.Position, clientID, content, func(refusal *chat.Refusal, withdrawn bool) { ended(done, refusal, withdrawn) })
		},
		Files: files,
		RewindWithFiles: func(previewed string) prompt.Save[chat.Content] {
			return func(content chat.Content, done func(*chat.Refusal)) {
				w.checkpoints.Rewind(record, message.Position, clientID, content, previewed, func(restored chat.Restoration, refusal *chat.Refusal, withdrawn bool) {
					if ended(done, refusal, withdrawn); refusal == nil {
						w.offerUndo(record.ID, restored)
					}
				})
			}
		},
		Fork: func(content chat.Content, done func(*chat.Refusal)) {
			w.fork(record.ID, message.Position, content, func(refusal *chat.Refusal) { end(done, refusal) })
		},
	})
}

func (w *Window) keepEdit(key messageKey, text string) {
	if w.edits == nil {
		w.edits = map[messageKey]string{}
	}
	w.edits[key] = text
}

// forkAt forks the open chat before a message, which becomes the fork's draft.
func (w *Window) forkAt(message chat.Item) {
	w.fork(w.shown, message.Position, chat.Content{Text: message.Text, Images: message.Images}, w.report(w.shown))
}

func (w *Window) forkAtEnd() { w.fork(w.shown, chat.End, chat.Content{}, w.report(w.shown)) }

// fork opens the new chat. It names it and says so, since it looks just like the old one.
// A long history takes a while to copy, and whoever has gone elsewhere by then is left there.
func (w *Window) fork(id chat.ID, position chat.Position, draft chat.Content, done Done) {
	words := w.kit.Words
	progress := w.toast(words.Text("chatpane.forking"), "", nil)
	progress.Lasting = true
	w.chats.Fork(id, position, words.ForkName(w.record(id).Name), draft, func(fork chat.Record, refusal *chat.Refusal) {
		w.endToast(progress)
		switch done(refusal); {
		case refusal != nil:
		case w.state.Chat != id || w.state.Overview:
			w.toast(w.kit.Words.Fill("chatpane.forkReady", i18n.Args{"Name": fork.Name}), "chatpane.openFork", func() { w.want(fork.ID) })
		default:
			w.want(fork.ID)
			w.Tell(w.kit.Words.Text("chatpane.forked"))
			w.tieToast(fork.ID)
		}
	})
}

// withMessages finds the open chat's latest messages of some sort, newest first.
// It says so if there are none, and does nothing if the user has moved on.
func (w *Window) withMessages(most int, wanted func(chat.Item) bool, none string, use func([]chat.Item)) {
	id := w.shown
	w.chats.Find(id, most, wanted, func(messages []chat.Item, refusal *chat.Refusal) {
		switch {
		case id != w.shown || w.covered():
		case refusal != nil:
			w.report(id)(refusal)
		case len(messages) == 0:
			w.Tell(w.kit.Words.Text(none))
			w.tieToast(id)
		default:
			use(messages)
		}
	})
}

func (w *Window) editLast() {
	w.withMessages(1, transcript.Rewindable, "chatpane.noMessage", func(messages []chat.Item) { w.editMessage(messages[0]) })
}

// pickMessage lists the open chat's messages, for one to be edited or forked from.
func (w *Window) pickMessage(hint string, use func(chat.Item)) {
	w.pickAmong(transcript.Rewindable, hint, use)
}

func (w *Window) pickAmong(wanted func(chat.Item) bool, hint string, use func(chat.Item)) {
	id := w.shown
	w.withMessages(mostMessages, wanted, "chatpane.noMessage", func(messages []chat.Item) {
		words := w.kit.Words
		var entries []palette.Entry
		for _, message := range messages {
			entry := palette.Entry{Icon: look.IconChat, Title: transcript.Brief(message.Text), Hint: words.Age(w.hostNow().Sub(message.Began))}
			if len(message.Images) > 0 {
				entry.Detail = words.Count("prompt.images", len(message.Images))
			}
			entry.Run = func() {
				if id == w.shown {
					use(message)
				}
			}
			entries = append(entries, entry)
		}
		palette.Show(w.kit, w.window.Canvas(), words.Text(hint), "", entries)
	})
}
