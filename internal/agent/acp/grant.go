package acp

import (
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
)

// maxScope is the length in bytes of the longest command that a button names.
const maxScope = 200

// choices words an agent's own. Those of an unknown agent stay as they are.
//
// Gemini CLI and OpenCode take "always" for a whole family of commands, and don't
// say which. So for a command, Orca keeps the grant itself, for that command
// alone, and tells the agent "once" each time.
func (s *session) choices(asked *call, offered []chat.Choice) (choices []chat.Choice) {
	for _, choice := range offered {
		keep := true
		switch {
		case choice.Effect != chat.AllowAlways || s.product.grant == nil:
		case s.access() == chat.Plans: // or a grant would outweigh the mode
			keep = false
		case asked.kind == sdk.ToolKindExecute:
			command := asked.tool().Subject
			choice = scoped(choice, command)
			keep = command != "" && len(command) <= maxScope && !strings.ContainsAny(command, "\r\n") &&
				withEffect(offered, chat.Allow) != "" && withEffect(choices, chat.AllowAlways) == ""
		default:
			choice, keep = s.product.grant(s, asked, choice)
		}
		if keep {
			choices = append(choices, choice)
		}
	}
	return choices
}

// grantable returns the command that the card's "always" would have Orca remember.
func (c card) grantable() string {
	if c.call.kind != sdk.ToolKindExecute {
		return ""
	}
	always, _ := c.Choice(withEffect(c.Choices, chat.AllowAlways))
	return always.Scope
}

func geminiGrant(s *session, asked *call, choice chat.Choice) (chat.Choice, bool) {
	switch {
	case choice.ID != "proceed_always": // its label names a server, a tool or a file
		return choice, true
	case asked.kind == sdk.ToolKindEdit: // changes the mode, which an untrusted folder forbids
		return chat.Choice{ID: choice.ID, Effect: chat.AllowEdits}, s.launch.Trusted
	default:
		return scoped(choice, asked.name), asked.name != ""
	}
}

func openCodeGrant(_ *session, asked *call, choice chat.Choice) (chat.Choice, bool) {
	switch asked.kind {
	case sdk.ToolKindEdit:
		return scoped(choice, "edit *"), true
	case sdk.ToolKindFetch:
		return scoped(choice, "webfetch *"), true
	default:
		return choice, false
	}
}

func scoped(choice chat.Choice, scope string) chat.Choice {
	choice.Scope, choice.Label = scope, ""
	return choice
}

// withEffect returns the id of the first such choice, if there is one.
func withEffect(choices []chat.Choice, effect chat.Effect) string {
	if i := slices.IndexFunc(choices, func(choice chat.Choice) bool { return choice.Effect == effect }); i >= 0 {
		return choices[i].ID
	}
	return ""
}
