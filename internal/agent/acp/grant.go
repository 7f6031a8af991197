package acp

import (
	"regexp"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
)

// maxScope is the length in bytes of the longest command that a button names.
const maxScope = 200

// grant is an "always" that Orca keeps for the agent. The zero value is none.
type grant struct {
	kind  sdk.ToolKind
	scope string
}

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
		case withEffect(offered, chat.Allow) == "": // which a grant of Orca's is answered with
			keep = false
		case asked.kind == sdk.ToolKindExecute:
			command := asked.tool().Subject
			choice = scoped(choice, command)
			keep = command != "" && len(command) <= maxScope && !strings.ContainsAny(command, "\r\n") &&
				withEffect(choices, chat.AllowAlways) == ""
		default:
			choice, keep = s.product.grant(s, asked, choice)
		}
		if keep {
			choices = append(choices, choice)
		}
	}
	return choices
}

// grantable returns what the card's "always" would have Orca remember. That takes in
// all of OpenCode's, which would otherwise outweigh the denials in the user's rules.
func (s *session) grantable(c card) grant {
	always, _ := c.Choice(withEffect(c.Choices, chat.AllowAlways))
	if always.Scope == "" || c.call.kind != sdk.ToolKindExecute && s.product != openCode {
		return grant{}
	}
	return grant{c.call.kind, always.Scope}
}

var geminiServer = regexp.MustCompile(`\((.+) MCP Server\)$`)

func geminiGrant(s *session, asked *call, choice chat.Choice) (chat.Choice, bool) {
	switch server := geminiServer.FindStringSubmatch(asked.title); {
	case choice.ID == "proceed_always_server" && server != nil:
		return scoped(choice, server[1]+": *"), true
	case choice.ID == "proceed_always_tool" && asked.name != "":
		return scoped(choice, asked.name), true
	case choice.ID != "proceed_always": // its label names what it stores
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
	choice.Scope, choice.Reach, choice.Label = scope, chat.ThisProcess, ""
	return choice
}

// withEffect returns the id of the first such choice, if there is one.
func withEffect(choices []chat.Choice, effect chat.Effect) string {
	if i := slices.IndexFunc(choices, func(choice chat.Choice) bool { return choice.Effect == effect }); i >= 0 {
		return choices[i].ID
	}
	return ""
}
