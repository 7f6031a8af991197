package preferences

import (
	"path/filepath"
	"slices"
	"strconv"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/roster"
)

// agents is the page that lists the agents, and adds and changes them.
type agents struct {
	panel  *Panel
	roster *roster.Roster
	open   string
	// added is a new agent, kept in view while the probes move its row.
	added string
	// awaited says that a form has added an agent, whose row is to have the keyboard.
	awaited bool
}

func newAgents(p *Panel) *agents {
	a := &agents{panel: p}
	add := a.button("preferences.addAgent", a.askAgent)
	add.Icon = look.IconPlus
	buttons := []*control.Button{add}
	if p.kit.Machine != "" { // these settings are not that machine's
		buttons = nil
	}
	a.roster = roster.New(p.kit, padding, roster.Config{
		Probe: p.probe, Tapped: a.toggle, Buttons: buttons, More: a.more,
		Changed: func() {
			a.roster.Open(a.open)
			a.roster.Reveal(a.added)
		},
	})
	a.roster.SetAgents(p.values.Agents)
	return a
}

func (a *agents) toggle(agent string) {
	if a.added = ""; agent == a.open {
		a.open = ""
	} else {
		a.open = agent
	}
	a.roster.Open(a.open)
	a.roster.Reveal(agent)
}

// changed lists the agents anew, and opens one that wasn't there before.
func (a *agents) changed(before Values) {
	for _, agent := range a.panel.values.Agents {
		if _, known := before.Entries[agent.Name]; !known {
			a.open, a.added = agent.Name, agent.Name
		}
	}
	a.roster.SetAgents(a.panel.values.Agents)
	a.focusAdded()
}

// showAdding shows a form that adds an agent. The new list may come before the answer, or after it.
func (a *agents) showAdding(f *form, add func(Saved)) {
	a.added = ""
	f.show(a.panel.canvas, "preferences.add", func(saved Saved) {
		add(func(failure string) {
			saved(failure)
			a.awaited = failure == ""
			a.focusAdded()
		})
	})
}

func (a *agents) focusAdded() {
	if a.awaited && a.added != "" {
		a.awaited = false
		a.roster.Focus(a.added)
	}
}

func (a *agents) button(key string, tapped func()) *control.Button {
	return control.NewButton(a.panel.kit, control.Outline, a.panel.kit.Words.Text(key), tapped)
}

func (a *agents) more(agent chat.Agent) (note string, buttons []*control.Button) {
	if kit := a.panel.kit; kit.Machine != "" {
		return kit.Words.Fill("reach.agentsThere", i18n.Args{"Host": kit.Machine}), nil
	}
	entry := a.panel.values.Entries[agent.Name]
	if entry.Account != "" {
		note = a.panel.kit.Words.Fill("preferences.inTerminal", i18n.Args{"Command": entry.InTerminal})
	}
	if !agent.Scripted {
		buttons = append(buttons, a.button("preferences.edit", func() { a.askEdit(agent, entry) }))
	}
	if entry.TakesAccounts {
		buttons = append(buttons, a.button("preferences.addAccount", func() { a.askAccount(agent) }))
	}
	if !entry.BuiltIn {
		buttons = append(buttons, a.button("preferences.remove", func() { a.askRemoval(agent) }))
	}
	return note, buttons
}

func (a *agents) form(titleKey, leadKey string, agent chat.Agent) *form {
	return newForm(a.panel.kit, a.panel.kit.Words.Fill(titleKey, i18n.Args{"Agent": agent.Title}), leadKey)
}

func (a *agents) askAgent() {
	f := a.form("preferences.agentTitle", "preferences.agentForm", chat.Agent{})
	title, command := f.text("prompt.renameHint", ""), f.command(nil, "my-agent --acp")
	a.showAdding(f, func(saved Saved) { a.panel.intents.AddAgent(title(), command(), saved) })
}

func (a *agents) askEdit(agent chat.Agent, entry Entry) {
	f := a.form("preferences.editTitle", "preferences.editForm", agent)
	title, command := f.text("prompt.renameHint", agent.Title), f.command(entry.Command, "")
	f.show(a.panel.canvas, "prompt.save", func(saved Saved) { a.panel.intents.EditAgent(agent.Name, title(), command(), saved) })
}

func (a *agents) askAccount(like chat.Agent) {
	number := 2
	for slices.ContainsFunc(a.panel.values.Agents, func(other chat.Agent) bool {
		return other.Title == like.Title+" "+strconv.Itoa(number) || a.panel.values.Entries[other.Name].hasAccountIn(accountFolder(like, number))
	}) {
		number++
	}
	f := a.form("preferences.accountTitle", "preferences.accountForm", like)
	title := f.text("prompt.renameHint", like.Title+" "+strconv.Itoa(number))
	folder := f.text("preferences.folder", "~/"+accountFolder(like, number))
	a.showAdding(f, func(saved Saved) { a.panel.intents.AddAccount(like.Name, title(), folder(), saved) })
}

func accountFolder(like chat.Agent, number int) string {
	return "." + like.Name + "-" + strconv.Itoa(number)
}

func (e Entry) hasAccountIn(name string) bool { return filepath.Base(e.Account) == name }

func (a *agents) askRemoval(agent chat.Agent) {
	f := a.form("preferences.removeTitle", "preferences.removeForm", agent)
	f.show(a.panel.canvas, "preferences.removeNow", func(saved Saved) { a.panel.intents.RemoveAgent(agent.Name, saved) })
}
