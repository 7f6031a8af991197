package settings

import (
	"cmp"
	"maps"
	"slices"
)

// Agent says how to run one agent.
type Agent struct {
	Name     string
	Title    string
	Protocol string // claude, codex or acp
	Command  []string
	Env      map[string]string
	// Install is the command that installs the agent, where one is known.
	Install string
	// Untested marks a preset that Orca has never been run against.
	Untested bool
	// Scripted marks the demo agent, which is part of Orca and has no Command.
	Scripted bool
}

var protocols = []string{"claude", "codex", "acp"}

func indexOfAgent(agents []Agent, name string) int {
	return slices.IndexFunc(agents, func(agent Agent) bool { return agent.Name == name })
}

// setAgent overrides the given fields of a built-in agent, or adds an agent
// before the demo, which stays last.
func (s *Settings) setAgent(name string, entry node) {
	i := indexOfAgent(s.Agents, name)
	if i < 0 {
		i = len(s.Agents) - 1
		s.Agents = slices.Insert(s.Agents, i, Agent{Name: name, Title: name})
	}
	agent := &s.Agents[i]
	agent.takeAfter(entry)
	inherited := agent.Protocol
	ownCommand := agent.override(entry)
	switch {
	case name == "":
		entry.refuse(`"name": {…}`)
	case agent.Protocol == "":
		entry.refuse(`"protocol": ` + alternatives(protocols...))
	case ownCommand:
		agent.Scripted = false
	case agent.Protocol == inherited:
	case agent.Protocol == "acp" || inherited != "": // no command is known to speak it
		entry.refuse(`"command": ` + commandShape)
	default: // a second account, named by its protocol
		agent.runAs(agent.Protocol)
	}
}

// takeAfter applies the entry's "like", which any other member overrides.
func (a *Agent) takeAfter(entry node) {
	for key, value := range entry.members() {
		if key == "like" {
			var names []string
			for _, preset := range presets() {
				names = append(names, preset.Name)
			}
			a.runAs(value.oneOf(names...))
		}
	}
}

// runAs gives the agent the program of the preset with that name, if there is one.
func (a *Agent) runAs(name string) {
	all := presets()
	if i := indexOfAgent(all, name); i >= 0 {
		all[i].Name, all[i].Title, all[i].Env = a.Name, a.Title, overlaid(all[i].Env, a.Env)
		*a = all[i]
	}
}

func (a *Agent) override(entry node) (ownCommand bool) {
	for key, value := range entry.members() {
		switch key {
		case "title":
			a.Title = cmp.Or(value.text(), a.Title)
		case "protocol":
			a.Protocol = value.oneOf(protocols...)
		case "command":
			a.Command, ownCommand = value.command(), true
		case "env":
			a.Env = overlaid(a.Env, value.variables())
		}
	}
	return ownCommand
}

// overlaid keeps those of a preset's variables that an entry doesn't set.
func overlaid(preset, own map[string]string) map[string]string {
	if preset == nil {
		return own
	}
	maps.Copy(preset, own)
	return preset
}
