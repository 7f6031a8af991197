package views

import (
	"cmp"
	"slices"
	"strconv"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/palette"
	"orca/views/internal/prompt"
)

// Terminal is what the window asks about the conversations that were begun in a terminal.
type Terminal struct {
	// List finds those of a folder that have no chat.
	List func(dir string, done func(chat.Adoptables, *chat.Refusal))
	// Adopt makes a chat of one, and tells how that goes as [Imports] does.
	Adopt func(found chat.Adoptable, progress func(chat.Import)) (cancel func())
}

func (w *Window) terminalCommand() command {
	return command{key: "terminal.open", icon: look.IconTerminal, run: w.openTerminal}
}

// openTerminal lists those of the open chat's folder, or asks for a folder.
func (w *Window) openTerminal() {
	if open, listed := w.list.Chat(w.shown); listed {
		w.showAdoptable(open.Dir)
	} else {
		w.pickFolder("", w.showAdoptable)
	}
}

func (w *Window) showAdoptable(dir string) {
	words, from := w.kit.Words, w.shown
	w.terminal.List(dir, func(found chat.Adoptables, refusal *chat.Refusal) {
		if w.report("")(refusal); refusal != nil || w.covered() || from != w.shown {
			return
		}
		entries := w.adoptableEntries(found.Conversations)
		if len(entries) == 0 && len(found.Troubles) == 0 {
			entries = append(entries, palette.Entry{Title: words.Text("terminal.none"), Icon: look.IconTerminal, Strict: true})
		}
		for _, trouble := range found.Troubles {
			entries = append(entries, palette.Entry{Icon: look.IconWarning, Title: words.Refusal(trouble), Strict: true, Run: func() { w.report("")(trouble) }})
		}
		entries = append(entries, palette.Entry{
			Icon: look.IconFolder, Title: words.Text("terminal.otherFolder"), Strict: true, Run: func() { w.pickFolder(dir, w.showAdoptable) },
		})
		palette.Show(w.kit, w.window.Canvas(), words.Fill("terminal.hint", i18n.Args{"Folder": hostpath.Base(dir)}), "", entries)
	})
}

// offerAdoptable is for a new chat, which says nothing of a failure.
func (w *Window) offerAdoptable(dir string, done func([]palette.Entry)) {
	w.terminal.List(dir, func(found chat.Adoptables, _ *chat.Refusal) { done(w.adoptableEntries(found.Conversations)) })
}

func (w *Window) adoptableEntries(conversations []chat.Adoptable) (entries []palette.Entry) {
	words := w.kit.Words
	for _, found := range conversations {
		found.Title = cmp.Or(found.Title, words.Text("chatpane.unnamed"))
		entry := palette.Entry{
			Icon: look.IconTerminal, Title: found.Title, Detail: found.Agent, Hint: words.Age(w.hostNow().Sub(found.Active)), Run: func() { w.adopt(found) },
		}
		if i := slices.IndexFunc(w.settings.Agents, func(a chat.Agent) bool { return a.Name == found.Agent }); i >= 0 {
			entry.Detail = w.settings.Agents[i].Title
		}
		if found.Running {
			entry.IconColor, entry.Hint = w.kit.Colors.Accent, words.Text("terminal.running")+" · "+entry.Hint
		}
		entries = append(entries, entry)
	}
	return entries
}

// adopt opens the chat unless the user has moved on or cancelled.
func (w *Window) adopt(found chat.Adoptable) {
	words, from, cancelled := w.kit.Words, w.state.Chat, false
	var opening *prompt.Toast
	cancel := w.terminal.Adopt(found, func(state chat.Import) {
		if state.State == chat.Running {
			if percent := int(100 * state.Progress); percent > 0 {
				opening.SetMessage(words.Fill("terminal.openingProgress", i18n.Args{"Name": found.Title, "Percent": strconv.Itoa(percent)}))
				w.frame.Refresh()
			}
			return
		}
		w.endToast(opening)
		if w.report("")(state.Trouble); state.State == chat.Done && !cancelled && from == w.state.Chat {
			w.openAdopted(state.Chats[0].Chat, found.Dir)
		}
	})
	opening = w.toastUntilEnded(words.Fill("terminal.opening", i18n.Args{"Name": found.Title}), func() {
		cancelled = true
		cancel()
	})
}

// openAdopted has the chat take the place of an untouched one in its folder.
func (w *Window) openAdopted(id chat.ID, dir string) {
	open, listed := w.list.Chat(w.shown)
	replaced := listed && open.Dir == dir && w.untouched(open)
	if w.want(id); replaced {
		w.chats.Close(open.ID, unheeded)
	}
}
