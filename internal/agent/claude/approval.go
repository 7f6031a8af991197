package claude

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent/quote"
)

// toApprove returns the call with all that it would do.
func (s *session) toApprove(r request, c *call) *chat.Tool {
	if len(c.tool.Changes) > 0 {
		if !c.compareOnDisk(s.launch.Dir) && c.input.ReplaceAll { // an excerpt shows just one place
			c.tool.Input = quote.JSON(r.Input)
		}
		if running, found := s.calls[r.CallID]; found {
			running.tool.Changes = slices.Clone(c.tool.Changes)
		}
	}
	return new(c.tool)
}

// approval offers each of the agent's suggestions apart or not at all. Sent
// back whole, those for one command would also let every edit through.
func (s *session) approval(r request, c *call) card {
	approval := card{Card: chat.Card{Reason: r.explanation(c), Choices: []chat.Choice{choice(chat.Allow)}}}
	// An untrusted launch doesn't read the file that rules are kept in.
	if s.launch.Trusted && !r.NoAlways {
		approval.rules = r.lastingRules()
	}
	if len(approval.rules) > 0 {
		always := choice(chat.AllowAlways)
		always.Scope, always.Reach = scope(approval.rules), chat.ThisProject
		approval.Choices = append(approval.Choices, always)
	}
	acceptsEdits := func(p permission) bool { return p.Type == "setMode" && p.Mode == editingMode }
	if c.tool.Action == chat.Edit && slices.ContainsFunc(r.Suggestions, acceptsEdits) {
		approval.Choices = append(approval.Choices, choice(chat.AllowEdits))
	}
	approval.Choices = append(approval.Choices, choice(chat.Deny))
	return approval
}

// explanation is what a command is for, and what is unusual about the call.
func (r request) explanation(c *call) string {
	var lines []string
	if c.tool.Action == chat.Run {
		lines = append(lines, c.input.Description)
	}
	if r.Reason != "This command requires approval" {
		lines = append(lines, r.Reason)
	}
	return quote.Detail(strings.Join(lines, "\n"))
}

func (r request) lastingRules() (rules []rule) {
	for _, p := range r.Suggestions {
		if p.Type == "addRules" && p.Behavior == "allow" && p.Destination == "localSettings" {
			rules = append(rules, p.Rules...)
		}
	}
	return rules
}

// scope names every rule: a command as itself, the rest as the agent's settings do.
func scope(rules []rule) string {
	names := make([]string, len(rules))
	for i, r := range rules {
		switch {
		case r.Content == "":
			names[i] = r.Tool
		case r.Tool == "Bash":
			names[i] = r.Content
		default:
			names[i] = r.Tool + "(" + r.Content + ")"
		}
	}
	return strings.Join(names, ", ")
}
