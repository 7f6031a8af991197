package views

import (
	"cmp"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/chatpane"
	"orca/views/internal/control"
	"orca/views/internal/describe"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/prompt"
	"orca/views/internal/review"
)

// Review is what the Changes pane asks of a host, and of the machine that shows it.
type Review struct {
	// Read may give up on any earlier call.
	Read               func(id chat.ID, scope chat.Scope, done func(chat.Changes, *chat.Refusal))
	Revert, UndoRevert func(id chat.ID, path string, done Done)
	Commit             func(id chat.ID, message string, paths []string, done func(hash string, refusal *chat.Refusal))
	Push               func(id chat.ID, done Done)

	// Notes is what the last run gave to SaveNotes.
	Notes     ReviewNotes
	SaveNotes func(ReviewNotes)
	// IfDeleted calls back only for a chat that is known not to exist.
	IfDeleted func(id chat.ID, deleted func())
	// IfSent calls back only for a message that an earlier run is known to have sent.
	IfSent func(id chat.ID, clientID string, sent func())
}

// ReviewNotes is the comments and commit messages that haven't been sent. It is meant to be stored as JSON.
type ReviewNotes map[chat.ID]review.Notes

const changesKey = "review.changes"

// reviewing is the Changes pane's part of the window.
type reviewing struct {
	Review
	desk   *review.Desk
	pane   *review.Pane
	wanted wantedChanges
	// covered says that the pane had the chat's place when that was last looked at.
	covered bool
}

// wantedChanges is what to show once its chat is. An empty scope is the one last seen.
type wantedChanges struct {
	chat  chat.ID
	scope chat.Scope
	path  string
	then  func(*review.Pane) // or nil
}

func (w *Window) startReviewing(intents Review) {
	w.changes.Review = intents
	w.changes.desk = review.NewDesk(&w.state.Changes, intents.Notes, review.Intents{
		Read: intents.Read, Commit: intents.Commit, Revert: w.revertFile, Edit: w.openPath,
		UndoRevert: func(id chat.ID, path string, done func(*chat.Refusal)) { intents.UndoRevert(id, path, done) },
		Push:       func(id chat.ID, done func(*chat.Refusal)) { intents.Push(id, done) },
		Send: func(id chat.ID, clientID, message string, done func(*chat.Refusal, bool)) {
			w.saveNotes()
			w.pane.Transcript().ToEnd()
			w.chats.Send(w.record(id), clientID, chat.Content{Text: message}, done)
		},
		Listed: func(id chat.ID) bool {
			_, listed := w.list.Chat(id)
			return listed
		},
		IfDeleted: intents.IfDeleted, IfSent: intents.IfSent, Offer: w.toastWithUndo, Close: w.closeChanges,
		Rearranged: func() {
			if w.arrangeChanges(); w.frame.chatCovered() && !w.changes.pane.HasFocus() {
				w.changes.pane.Focus()
			}
		},
	})
}

// buildChanges makes the pane for a new frame. If the user was in the old one, they stay.
func (w *Window) buildChanges() {
	if old := w.changes.pane; old != nil && w.state.Changes.Open && (w.changes.covered || old.HasFocus()) {
		w.changes.wanted = wantedChanges{chat: w.state.Chat}
	}
	w.changes.pane = w.changes.desk.NewPane(w.kit)
	w.frame.changes = w.changes.pane
}

// showChanges opens a chat with its changes. An empty scope is the one last seen there.
func (w *Window) showChanges(id chat.ID, scope chat.Scope) { w.showChangedFile(id, scope, "") }

func (w *Window) showChangedFile(id chat.ID, scope chat.Scope, path string) {
	w.changes.wanted = wantedChanges{chat: id, scope: scope, path: path}
	w.want(id)
}

// bringChanges brings the pane to the chat that has arrived, with what was asked of it.
func (w *Window) bringChanges() {
	wanted, pane := w.changes.wanted, w.changes.pane
	w.changes.wanted = wantedChanges{}
	if w.shown == "" {
		return
	}
	asked := wanted.chat == w.shown
	if w.state.Changes.Open = w.state.Changes.Open || asked; !asked {
		wanted = wantedChanges{}
	}
	if !w.state.Changes.Open {
		return
	}
	summary, _ := w.list.Chat(w.shown)
	summary.ID = w.shown
	pane.Open(summary, wanted.scope)
	if wanted.path != "" {
		pane.ShowFile(wanted.path)
	}
	if w.arrangeChanges(); asked {
		pane.Focus()
	}
	if wanted.then != nil {
		wanted.then(pane)
	}
}

func (w *Window) arrangeChanges() {
	w.frame.Refresh()
	w.changes.covered = w.frame.chatCovered()
}

func (w *Window) closeChanges() {
	w.state.Changes.Open = false
	w.changes.pane.Leave()
	w.arrangeChanges()
	w.focusChat()
}

// uncoverChat gives the chat its place back, and reports whether it had lost it.
func (w *Window) uncoverChat() (was bool) {
	switch was = w.frame.chatCovered(); {
	case !was:
	case w.frame.cramped():
		w.closeChanges()
	default:
		w.changes.pane.Shrink()
		w.focusChat()
	}
	return was
}

// toChat gives the composer the keyboard, and its place back if it had lost it.
func (w *Window) toChat() {
	w.uncoverChat()
	w.pane.Focus()
}

// inChat has commands bring the chat into view first. A card is never answered unseen.
func (w *Window) inChat(commands []command) []command {
	for i, c := range commands {
		commands[i].run = func() {
			if !w.uncoverChat() || c.key != allowKey && c.key != denyKey {
				c.run()
			}
		}
	}
	return commands
}

// changesCommand opens the pane, goes to it if it is open, and closes it from within.
func (w *Window) changesCommand() command {
	return command{
		key: changesKey, icon: chatpane.IconChanges, chords: chords(modShift, fyne.KeyD), waits: true,
		off: !w.settled() || !w.reached() && !w.inChanges(),
		run: func() {
			if w.inChanges() {
				w.closeChanges()
			} else {
				w.showChanges(w.shown, "")
			}
		},
	}
}

// changesCommands are the pane's own, and those that open it to act there, where their results show.
func (w *Window) changesCommands() []command {
	toggle := w.changesCommand()
	open, _ := w.list.Chat(w.shown)
	inPane := func(key string, icon paint.Icon, off bool, act func(*review.Pane)) command {
		return command{key: key, icon: icon, off: off || toggle.off, run: func() {
			w.changes.wanted = wantedChanges{chat: w.shown, then: act}
			w.want(w.shown)
		}}
	}
	return []command{
		toggle,
		inPane("review.startCommit", review.IconCommit, open.Checkout == nil, (*review.Pane).StartCommit),
		inPane("review.pushBranch", look.IconArrowUp, open.Checkout == nil, (*review.Pane).Push),
		inPane("review.chooseRevert", review.IconRevert, open.Checkout == nil, (*review.Pane).ChooseRevert),
		inPane("review.undoRevert", review.IconRevert, !w.changes.desk.CanUndoRevert(w.shown), (*review.Pane).UndoRevert),
	}
}

func (w *Window) toggleChanges() {
	if w.state.Changes.Open {
		w.closeChanges()
	} else {
		w.showChanges(w.shown, chat.Uncommitted) // which is what the button counts
	}
}

// inChanges reports whether keys are meant for the pane and not for the chat.
func (w *Window) inChanges() bool {
	return w.changes.pane.Chat() != "" && (w.frame.chatCovered() || w.changes.pane.HasFocus())
}

// keyInChanges takes a key that the pane didn't use. Esc there never stops the agent.
func (w *Window) keyInChanges(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		w.closeChanges()
	}
}

func (w *Window) tickChanges(now time.Time) {
	w.saveNotes()
	if w.changes.pane.Chat() == "" {
		return
	}
	w.changes.pane.Tick(now)
	// A window that is made narrow keeps whichever of the two the user is in.
	if w.frame.chatCovered() && !w.changes.covered && !w.changes.pane.HasFocus() && !w.covered() {
		w.uncoverChat()
	}
	w.changes.covered = w.frame.chatCovered()
}

func (w *Window) saveNotes() {
	if notes, changed := w.changes.desk.Unsaved(); changed {
		w.changes.SaveNotes(notes)
	}
}

func (w *Window) revertFile(id chat.ID, file chat.ChangedFile) {
	prompt.Revert(w.kit, w.window.Canvas(), review.Shown(file.Path), file.How == chat.FileAdded, func() {
		w.changes.Revert(id, file.Path, func(refusal *chat.Refusal) {
			w.changes.desk.Reverted(id, file, refusal)
			w.updateMenuBar()
		})
	})
}

// showOverlaps lists the chats that have changed the same files as the open one, and those files.
func (w *Window) showOverlaps(at fyne.Position) {
	open, _ := w.list.Chat(w.shown)
	words := w.kit.Words
	var items []*fyne.MenuItem
	notes := map[*fyne.MenuItem]control.Note{}
	for i, overlap := range cmp.Or(open.Checkout, &chat.Checkout{}).Overlaps {
		if i > 0 {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		other := fyne.NewMenuItem(words.Fill("review.goTo", i18n.Args{"Name": describe.Name(words, w.record(overlap.With))}), func() { w.want(overlap.With) })
		items, notes[other] = append(items, other), control.Note{Text: words.Count("review.alsoChanged", overlap.Count)}
		for _, path := range overlap.Paths {
			items = append(items, fyne.NewMenuItem(review.Shown(path), func() { w.showChangedFile(open.ID, chat.WholeBranch, path) }))
		}
	}
	control.NewNotedMenu(w.kit, items, notes).ShowAt(w.frame, at)
}
