package views

import (
	"orca/chat"
	"orca/views/internal/chatpane"
	"orca/views/internal/prompt"
)

func (w *Window) paneIntents() chatpane.Intents {
	return chatpane.Intents{
		Adoptable: w.offerAdoptable, AllAdoptable: w.openTerminal,

		Send:   w.send,
		Stop:   w.stop,
		Answer: func(position chat.Position, answer chat.Answer) { w.answer(w.pane.Cards(), w.shown, position, answer) }, Unsent: w.keepWords,
		DraftChanged: func() { w.draftChanged = w.shown != "" },
		PickAgent: func(name string) {
			id := w.shown
			w.chats.SetAgent(id, name, w.then(id, func() {
				w.state.Agent = name
				w.carryPick(id, name)
			}))
		},
		CloseToast: w.closeToast,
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

func (w *Window) stop() { w.chats.Stop(w.shown, w.report(w.shown)) }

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

func (w *Window) rename(record chat.Record) {
	prompt.Rename(w.kit, w.window.Canvas(), record.Name, func(name string) {
		w.chats.Rename(record.ID, name, w.report(record.ID))
	})
}
