package views

import (
	"orca/chat"
	"orca/views/internal/prompt"
)

// goalLead makes a message of an objective.
const goalLead = "/" + chat.GoalCommand + " "

func (w *Window) editGoal() {
	record, objective := w.record(w.shown), ""
	if record.Goal != nil {
		objective = record.Goal.Objective
	}
	w.toChat() // where the keyboard returns
	dialog := prompt.Goal(w.kit, w.window.Canvas(), objective, w.settings.ModEnter, func(objective string, done func(*chat.Refusal)) {
		w.chats.SetGoal(record, &chat.Goal{Objective: objective, State: chat.GoalActive}, func(refusal *chat.Refusal, withdrawn bool) {
			if refusal != nil && !w.covered() {
				w.report(record.ID)(refusal)
			}
			if done(refusal); withdrawn {
				w.keepWords(record.ID, goalLead+objective)
			}
		})
	})
	w.keepWriting(record.ID, goalLead, dialog)
}

func (w *Window) pauseGoal()  { w.putGoal(chat.GoalPaused) }
func (w *Window) resumeGoal() { w.putGoal(chat.GoalActive) }
func (w *Window) clearGoal()  { w.setGoal(nil) }

func (w *Window) putGoal(state chat.GoalState) {
	if goal := w.record(w.shown).Goal; goal != nil {
		w.setGoal(&chat.Goal{Objective: goal.Objective, State: state})
	}
}

func (w *Window) setGoal(goal *chat.Goal) {
	record := w.record(w.shown)
	w.chats.SetGoal(record, goal, func(refusal *chat.Refusal, _ bool) { w.report(record.ID)(refusal) })
}
