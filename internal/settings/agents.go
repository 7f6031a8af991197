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

func builtInAgents() []Agent {
	return append(presets(), Agent{Name: "demo", Title: "Demo", Protocol: "acp", Scripted: true})
}

// presets are the built-in agents that are programs of their own.
func presets() []Agent {
	const npm = "npm install -g "
	return []Agent{
		{Name: "claude", Title: "Claude Code", Protocol: "claude", Command: []string{"claude"}, Install: npm + "@anthropic-ai/claude-code"},
		{Name: "codex", Title: "Codex", Protocol: "codex", Command: []string{"codex"}, Install: npm + "@openai/codex"},
		{Name: "gemini", Title: "Gemini CLI", Protocol: "acp", Command: []string{"gemini", "--acp"}, Install: npm + "@google/gemini-cli", Env: geminiEnv()},
		{Name: "opencode", Title: "OpenCode", Protocol: "acp", Command: []string{"opencode", "acp"}, Install: npm + "opencode-ai", Env: openCodeEnv()},
		untested("grok", "Grok", "", "grok", "agent", "stdio"),
		untested("qwen", "Qwen Code", npm+"@qwen-code/qwen-code", "qwen", "--acp"),
		untested("cursor", "Cursor", "", "cursor-agent", "acp"),
		untested("copilot", "Copilot", npm+"@github/copilot", "copilot", "--acp", "--stdio"),
		untested("goose", "Goose", "", "goose", "acp"),
	}
}

// geminiEnv saves a second Node process, and has commands run without a
// terminal, whose output Gemini CLI would not pass on.
func geminiEnv() map[string]string {
	return map[string]string{"GEMINI_CLI_NO_RELAUNCH": "true", "GEMINI_PTY_INFO": "child_process"}
}

// openCodeEnv has OpenCode ask before commands and edits, as it otherwise doesn't.
// It replaces only the "*" of the user's own rules, so that the narrower ones hold.
// A subagent's request would never reach Orca, so subagents get nothing that needs one.
func openCodeEnv() map[string]string {
	const subagent = `{"permission": {"bash": "deny", "edit": "deny", "external_directory": "deny", "doom_loop": "deny",` +
		` "read": {"*.env": "deny", "*.env.*": "deny"}}}`
	return map[string]string{"OPENCODE_CONFIG_CONTENT": `{` +
		`"permission": {"bash": {"*": "ask"}, "edit": {"*": "ask"}, "task": {"*": "deny", "general": "allow", "explore": "allow"}},` +
		` "agent": {"plan": {"permission": {"edit": "deny"}}, "general": ` + subagent + `, "explore": ` + subagent + `}}`}
}

func untested(name, title, install string, command ...string) Agent {
	return Agent{Name: name, Title: title, Protocol: "acp", Command: command, Install: install, Untested: true}
}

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
