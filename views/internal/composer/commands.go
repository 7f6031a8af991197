package composer

import (
	"cmp"
	"slices"
	"strings"

	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/palette"
)

var commandKeys = map[string]string{
	chat.ClearCommand: "composer.clear", chat.CompactCommand: "composer.compact", chat.GoalCommand: "composer.goal",
	chat.InitCommand: "composer.init", chat.ReviewCommand: "composer.review",
}

// listCommands lists the commands whose names hold the word. With none the
// list stays closed, since the word may be a path.
func (c *Composer) listCommands() {
	s := &c.completion
	var entries []palette.Entry
	commands := slices.Clone(c.offer.Commands)
	for _, a := range c.actions() {
		commands = append(commands, a.Command)
	}
	for _, command := range matchingCommands(commands, s.word.query) {
		if key, ours := commandKeys[command.Name]; ours && command.Description == "" {
			command.Description = c.kit.Words.Text(key)
		}
		entries = append(entries, palette.Entry{
			Icon: look.IconTerminal, Title: "/" + command.Name, Detail: oneLine(command.Hint + " " + command.Description),
			Run: func() { c.complete("/" + command.Name + " ") },
		})
	}
	// Typing never starts the agent, which could put a question in the way.
	if s.word.query == "" && !c.commandsKnown() {
		ask := palette.Entry{Icon: look.IconAgent, Title: c.aboutAgent("composer.loadCommands"), Run: c.loadCommands}
		if s.discovering {
			ask.Title, ask.Run = c.aboutAgent("composer.asking"), nil
		}
		entries = slices.Insert(entries, 0, ask)
	}
	if c.editor.KeepsTab = len(entries) > 0; len(entries) == 0 {
		s.list.Close()
	} else {
		s.list.Set(entries, "")
	}
}

// commandsKnown is false until the agent has run in the chat's folder. The host lists one command of its own.
func (c *Composer) commandsKnown() bool {
	return len(c.offer.Commands) > 1 || c.summary.Session != "" || c.summary.Offers > 0
}

// matchingCommands puts the whole name first, and then the names that begin with the query.
func matchingCommands(commands []chat.Command, query string) []chat.Command {
	const missing = 3
	query = strings.ToLower(query)
	rank := func(command chat.Command) int {
		switch name := strings.ToLower(command.Name); {
		case name == query:
			return 0
		case strings.HasPrefix(name, query):
			return 1
		case strings.Contains(name, query):
			return 2
		default:
			return missing
		}
	}
	found := slices.DeleteFunc(slices.Clone(commands), func(command chat.Command) bool { return rank(command) == missing })
	slices.SortStableFunc(found, func(a, b chat.Command) int { return cmp.Compare(rank(a), rank(b)) })
	return found
}

func (c *Composer) loadCommands() {
	relist := func(discovering bool) {
		if c.completion.discovering = discovering; c.completion.word.kind == commandWord {
			c.listCommands()
		}
	}
	c.Focus()
	relist(true)
	c.discover(func(bool) { relist(false) })
}

// typedInFull reports whether an entry is the command as it stands, which Enter then sends.
func (c *Composer) typedInFull(entry palette.Entry) bool {
	return c.completion.word.kind == commandWord && entry.Title == "/"+c.completion.word.query
}
