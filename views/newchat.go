package views

import (
	"slices"

	"orca/chat"
	"orca/views/internal/palette"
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
