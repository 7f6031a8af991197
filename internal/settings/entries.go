package settings

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
)

// accountVariables name the folder in which a preset's program keeps its sign-in.
var accountVariables = map[string]string{"claude": "CLAUDE_CONFIG_DIR", "codex": "CODEX_HOME", "gemini": "GEMINI_CLI_HOME"}

// Agent returns the agent of that name, or one that is zero.
func (s Settings) Agent(name string) Agent {
	if i := indexOfAgent(s.Agents, name); i >= 0 {
		return s.Agents[i]
	}
	return Agent{}
}

// BuiltIn reports whether the agent is there without an entry in the file.
func (a Agent) BuiltIn() bool { return indexOfAgent(builtInAgents(), a.Name) >= 0 }

// TakesAccounts reports whether [AddAccount] works for the agent.
func (a Agent) TakesAccounts() bool { return accountVariables[a.Name] != "" }

// Account returns the variable and the folder that set the agent's account apart, if any do.
func (a Agent) Account() (variable, folder string) {
	for _, preset := range presets() {
		if name := accountVariables[preset.Name]; preset.Protocol == a.Protocol && a.Env[name] != "" {
			return name, a.Env[name]
		}
	}
	return "", ""
}

// newEntry is an agent as it is added to the file.
type newEntry struct {
	Like     string            `json:"like,omitempty"`
	Protocol string            `json:"protocol,omitempty"`
	Title    string            `json:"title"`
	Command  []string          `json:"command,omitempty"`
	Env      map[string]string `json:"env,omitempty"`
}

// AddAgent adds an ACP agent.
func AddAgent(profileDir, title string, command []string) error {
	return change(profileDir, func(current Settings) []edit {
		return []edit{current.add(newEntry{Protocol: "acp", Title: title, Command: command})}
	})
}

// AddAccount adds an agent that runs a built-in one's program, with its sign-in
// kept in a folder of its own. It makes that folder, as Codex won't.
func AddAccount(profileDir, like, title, folder string) error {
	variable := accountVariables[like]
	if variable == "" {
		return chat.Refuse(chat.AgentUnable, chat.Facts{Agent: like})
	}
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(folder), "~/"); inHome {
		home, _ := os.UserHomeDir() // without one the path is relative, and refused
		folder = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(folder) {
		return ErrRelativeFolder
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return change(profileDir, func(current Settings) []edit {
		entry := newEntry{Like: like, Title: title, Env: map[string]string{variable: folder}}
		if command := current.Agent(like).Command; !slices.Equal(command, defaults().Agent(like).Command) {
			entry.Command = command
		}
		return []edit{current.add(entry)}
	})
}

// ErrRelativeFolder refuses an account's folder that would differ from project to project.
var ErrRelativeFolder = errors.New("the folder's path is relative")

// EditAgent stores those of an agent's title and command that differ.
func EditAgent(profileDir, name, title string, command []string) error {
	if current, err := Load(profileDir); err == nil && current.Agent(name).Name == "" {
		return chat.Refuse(chat.AgentUnknown, chat.Facts{Agent: title})
	}
	return change(profileDir, func(current Settings) (edits []edit) {
		agent := current.Agent(name)
		if title != agent.Title {
			edits = append(edits, put(title, "agents", name, "title"))
		}
		if !slices.Equal(command, agent.Command) {
			edits = append(edits, put(command, "agents", name, "command"))
		}
		return edits
	})
}

// RemoveAgent removes an agent's entry. A built-in agent goes back to its defaults.
func RemoveAgent(profileDir, name string) error {
	return change(profileDir, func(Settings) []edit { return []edit{remove("agents", name)} })
}

var nameParts = regexp.MustCompile(`[\pL\pN]+`)

// add names an entry after its title: "Claude (work)" is claude-work.
func (s Settings) add(entry newEntry) edit {
	stem := cmp.Or(strings.Join(nameParts.FindAllString(strings.ToLower(entry.Title), -1), "-"), "agent")
	name := stem
	for n := 2; indexOfAgent(s.Agents, name) >= 0; n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return put(entry, "agents", name)
}
