package settings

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
