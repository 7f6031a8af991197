package views

import (
	"orca/chat"
	"orca/views/internal/prompt"
)

// AskToQuit quits, but first asks if that would cut work short. It reports whether it asks.
func (w *Window) AskToQuit() (asks bool) {
	if w.askingToQuit {
		return true
	}
	var cut []chat.Summary
	for summary := range w.board.All() {
		if summary.Status != chat.Idle || summary.Doing != nil {
			cut = append(cut, summary)
		}
	}
	if len(cut) == 0 && w.imports.state.State != chat.Running || !w.link.own() { // another's chats go on
		w.desktop.Quit()
		return false
	}
	w.askingToQuit = true
	kept := func() { w.askingToQuit = false }
	if len(cut) == 0 {
		prompt.QuitImport(w.kit, w.window.Canvas(), w.desktop.Quit, kept)
	} else {
		prompt.Quit(w.kit, w.window.Canvas(), w.workOf(cut), w.desktop.Quit, kept)
	}
	return true
}

// quit is the command. Given again while its question is up, it says yes.
func (w *Window) quit() {
	if w.askingToQuit {
		w.desktop.Quit()
	} else {
		w.AskToQuit()
	}
}
