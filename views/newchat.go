package views

import (
	"cmp"
	"slices"

	"orca/chat"
	"orca/views/internal/palette"
)

// NewChat starts a chat in a folder, and opens it.
func (w *Window) NewChat(dir string) {
	if dir == "" { // beside an imported chat that has none
		w.openFolder()
		return
	}
	if open, listed := w.list.Chat(w.shown); listed && open.Dir == dir && w.untouched(open) {
		w.open(open.ID)
		return
	}
	w.expect()
	w.create(dir, func(record chat.Record, refusal *chat.Refusal) {
		if refusal == nil {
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

// create makes a chat for the agent that is picked or was last used, or else for one that can work.
func (w *Window) create(dir string, done func(chat.Record, *chat.Refusal)) {
	with := func(agent string) {
		w.chats.Create(agent, dir, func(record chat.Record, refusal *chat.Refusal) {
			if refusal == nil {
				w.state.Agent = agent
				w.carryPick(record.ID, agent)
			}
			done(record, refusal)
		})
	}
	switch screen, agents := w.frame.welcome, w.settings.Agents; {
	case screen != nil && screen.Agent() != "":
		with(screen.Agent())
	case len(agents) == 0 || slices.ContainsFunc(agents, func(a chat.Agent) bool { return a.Name == w.state.Agent }):
		with(w.state.Agent)
	default:
		w.firstUsable(agents, func(agent string) { with(cmp.Or(agent, agents[0].Name)) })
	}
}

// firstUsable probes agents in turn, and finds the first that has no trouble, or "".
func (w *Window) firstUsable(agents []chat.Agent, found func(agent string)) {
	if len(agents) == 0 {
		found("")
		return
	}
	w.chats.Probe(agents[0].Name, func(health chat.Health) {
		if health.Trouble == nil {
			found(agents[0].Name)
		} else {
			w.firstUsable(agents[1:], found)
		}
	})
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
