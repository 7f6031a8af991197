package views

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/chatpane"
	"orca/views/internal/control"
	"orca/views/internal/palette"
	"orca/views/internal/prompt"
	"orca/views/internal/sidebar"
)

// NewChat starts a chat in a folder, with the agent last used, and opens it.
func (w *Window) NewChat(dir string) {
	if dir == "" { // beside an imported chat that has none
		w.openFolder()
		return
	}
	if open, listed := w.list.Chat(w.shown); listed && open.Dir == dir && w.untouched(open) {
		w.open(open.ID)
		return
	}
	agent := w.agent()
	w.expect()
	w.chats.Create(agent, dir, func(record chat.Record, refusal *chat.Refusal) {
		if refusal == nil {
			w.state.Agent = agent
			w.carryPick(record.ID, agent)
			w.want(record.ID)
			return
		}
		if w.frame.main == nil && w.listKnown {
			w.resume()
		} else {
			w.arrive()
		}
		w.report("")(refusal)
	})
}

func (w *Window) untouched(open chat.Summary) bool {
	return open.Name == "" && open.Active.IsZero() && w.sending == 0 && w.pane.Draft().Empty()
}

func (w *Window) agent() string {
	if screen := w.frame.welcome; screen != nil && screen.Agent() != "" {
		return screen.Agent()
	}
	agents := w.settings.Agents
	if len(agents) == 0 || slices.ContainsFunc(agents, func(a chat.Agent) bool { return a.Name == w.state.Agent }) {
		return w.state.Agent
	}
	return agents[0].Name
}

// newChatHere starts a chat in the open chat's folder, or asks for one.
func (w *Window) newChatHere() {
	id := w.state.Chat
	if w.state.Overview {
		id = w.cameFrom
	}
	if open, listed := w.list.Chat(id); listed {
		w.NewChat(open.Dir)
	} else {
		w.openFolder()
	}
}

func (w *Window) openFolder() { w.pickFolder("", w.NewChat) }

func (w *Window) pickFolder(start string, picked func(dir string)) {
	typed := func() {
		if !w.covered() {
			palette.ShowFolders(w.kit, w.window.Canvas(), start, w.desktop.Browse, picked)
		}
	}
	switch {
	case w.unreached():
	case w.elsewhere():
		typed()
	default:
		w.desktop.PickFolder(w.kit.Words.Text("palette.openFolder"), start, picked, typed)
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
				lines = slices.Insert(lines, 0, sidebar.Name(words, about.Record))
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

func (w *Window) paneIntents() chatpane.Intents {
	return chatpane.Intents{
		Adoptable: w.offerAdoptable, AllAdoptable: w.openTerminal,

		Send:   w.send,
		Stop:   w.stop,
		Answer: w.answer, Unsent: w.keepWords,
		DraftChanged: func() { w.draftChanged = w.shown != "" },
		PickAgent: func(name string) {
			id := w.shown
			w.chats.SetAgent(id, name, w.then(id, func() {
				w.state.Agent = name
				w.carryPick(id, name)
			}))
		},
		SetWorkers: w.setWorkers, OpenChat: w.visit,
		KeyUp:         w.keyUp,
		More:          w.showMore,
		ToggleChanges: w.toggleChanges, Overlaps: w.showOverlaps,
		ShowChanges: func(scope chat.Scope, path string) { w.showChangedFile(w.shown, scope, path) },
		Reload:      w.watch, Continue: w.continueChat, ContinueLater: w.continueLater, CancelLater: w.cancelLater,
		EditGoal: w.editGoal, PauseGoal: w.pauseGoal, ResumeGoal: w.resumeGoal, ClearGoal: w.clearGoal,
		Offer: w.readOffer, Rewind: w.editMessage, Fork: w.forkAt, Restore: w.restoreFiles, ShowImages: w.showImages,
		Image:    func(image chat.Image, done func([]byte)) { w.fetchImage(w.shown, image, done) },
		StopTask: func(position chat.Position) { w.chats.StopTask(w.shown, position, w.report(w.shown)) },
		Steer:    w.steer, EditFollowUp: w.editFollowUp, DeleteFollowUp: w.deleteFollowUp, Resume: w.resumeQueue,
		Need: func(page chat.Range) {
			if w.shown == w.state.Chat {
				w.chats.Load(page)
			}
		},
		Whole: w.showWhole, Find: w.findInChat,
		Retry: func(position chat.Position) { w.retry(w.record(w.shown), position)() },
		StartAfresh: func(position chat.Position) {
			w.chats.StartAfresh(w.shown, w.then(w.shown, w.retry(w.record(w.shown), position)))
		},
		PickFolder: func(position chat.Position) {
			moved := w.record(w.shown)
			w.pickFolder(moved.Project, func(dir string) {
				moved.Dir = dir
				w.chats.Move(moved.ID, dir, w.then(moved.ID, w.retry(moved, position)))
			})
		},
		OpenLink: w.desktop.OpenLink,
		OpenPath: func(path string, line int) { w.openPathOf(w.shown, path, line) },
	}
}

// readOffer keeps the menu bar in step with what the pane learns.
func (w *Window) readOffer(agent, dir string, done func(chat.Offer, *chat.Refusal)) {
	w.compose.Offer(agent, dir, func(offer chat.Offer, refusal *chat.Refusal) {
		done(offer, refusal)
		w.updateMenuBar()
	})
}

// send stores the draft first, so that the text survives a crash at any moment.
func (w *Window) send(clientID string, content chat.Content) { w.sendTo(w.shown, clientID, content) }

func (w *Window) sendTo(id chat.ID, clientID string, content chat.Content) {
	if w.SaveDraft(); w.unreached() {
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
		w.SaveDraft()
	})
}

func (w *Window) stop() { w.chats.Stop(w.shown, w.report(w.shown)) }

func (w *Window) retry(in chat.Record, position chat.Position) func() {
	return func() {
		w.chats.Retry(in, position, func(refusal *chat.Refusal, _ bool) { w.report(in.ID)(refusal) })
	}
}

func (w *Window) record(id chat.ID) chat.Record {
	summary, _ := w.list.Chat(id)
	summary.ID = id
	return summary.Record
}

func (w *Window) showWhole(position chat.Position) {
	id := w.shown
	w.chats.Whole(id, position, func(item chat.Item, refusal *chat.Refusal) {
		if w.report(id)(refusal); refusal == nil && id == w.shown {
			w.pane.ShowWhole(item)
		}
	})
}

func (w *Window) sidebarIntents() sidebar.Intents {
	intents := sidebar.Intents{
		NewChat:  sidebar.Action{Run: func() { w.trigger(newChatKey) }, Chord: w.chordOf(newChatKey)},
		Search:   sidebar.Action{Run: w.showPalette, Chord: w.chordOf(searchKey)},
		Overview: sidebar.Action{Run: w.showOverview},
		Closed:   sidebar.Action{Run: func() { w.trigger(closedKey) }},
		Settings: sidebar.Action{Run: w.showSettings},
		Host:     sidebar.Action{Run: w.askForHost},
		Open:     w.open,
		NewChatIn: func(dir string) {
			if !w.unreached() {
				w.NewChat(dir)
			}
		},
		ChatMenu: func(id chat.ID, at fyne.Position) { w.popUp(at, w.menuItems(w.chatCommands(id))) },
	}
	if !hasMenuBar {
		intents.Menu = func(button fyne.CanvasObject) { control.NewMenu(w.kit, w.submenus()...).ShowAbove(button) }
	}
	return intents
}

func (w *Window) rename(record chat.Record) {
	prompt.Rename(w.kit, w.window.Canvas(), record.Name, func(name string) {
		w.chats.Rename(record.ID, name, w.report(record.ID))
	})
}

func (w *Window) markUnread(id chat.ID, unread bool) {
	if unread && id == w.state.Chat {
		w.keptUnread = id
	}
	w.chats.MarkUnread(id, unread, w.report(id))
}

// askToClose asks first if the chat has work under way, which Undo couldn't bring back.
func (w *Window) askToClose(record chat.Record) {
	if summary, _ := w.list.Chat(record.ID); summary.Status != chat.Working && summary.Status != chat.Waiting && summary.Doing == nil {
		w.closeChat(record)
		return
	}
	prompt.Close(w.kit, w.window.Canvas(), sidebar.Name(w.kit.Words, record), func() { w.closeChat(record) })
}

func (w *Window) closeChat(record chat.Record) {
	w.SaveDraft()
	w.forget(record.ID)
	w.closed = append(w.closed, record.ID)
	message := w.kit.Words.Fill("views.closedChat", i18n.Args{"Name": sidebar.Name(w.kit.Words, record)})
	w.toast(message, func() { w.reopen(record.ID) })
	w.chats.Close(record.ID, w.report(""))
}

func (w *Window) reopen(id chat.ID) {
	w.forget(id)
	w.removeToast()
	w.chats.Reopen(id, w.then("", func() { w.want(id) }))
}

// reopenLast reopens the chat last closed in this run, or else the one last written to.
func (w *Window) reopenLast() {
	if len(w.closed) > 0 {
		w.reopen(w.closed[len(w.closed)-1])
		return
	}
	w.withClosed(func(records []chat.Record) {
		if len(records) == 0 {
			w.Tell(w.kit.Words.Text("views.noneToReopen"))
			return
		}
		w.reopen(records[0].ID)
	})
}

func (w *Window) withClosed(use func([]chat.Record)) {
	w.chats.Closed(func(records []chat.Record, refusal *chat.Refusal) {
		w.then("", func() { use(records) })(refusal)
	})
}

func (w *Window) deleteChat(record chat.Record, gone func()) {
	prompt.Delete(w.kit, w.window.Canvas(), sidebar.Name(w.kit.Words, record), func() {
		w.chats.Delete(record.ID, w.then("", func() {
			w.changes.desk.Forget(record.ID)
			w.forget(record.ID)
			gone()
		}))
	})
}

func (w *Window) forget(id chat.ID) {
	w.closed = slices.DeleteFunc(w.closed, func(other chat.ID) bool { return other == id })
}
