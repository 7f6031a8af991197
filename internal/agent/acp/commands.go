package acp

import (
	"encoding/json"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent/wire"
)

const commandsUpdate = "available_commands_update"

func (s *session) listCommands(body json.RawMessage) {
	s.commands, s.listed = nil, true
	listed := wire.Lenient[struct {
		AvailableCommands []struct {
			Name, Description string
			Input             struct{ Hint string }
		}
	}](body)
	for _, command := range listed.AvailableCommands {
		if command.Name != "" && !s.hangs(command.Name, command.Description) {
			s.commands = append(s.commands, chat.Command{Name: command.Name, Description: command.Description, Hint: command.Input.Hint})
		}
	}
	compacts := slices.ContainsFunc(s.commands, func(command chat.Command) bool { return command.Name == chat.CompactCommand })
	if s.product == openCode && !compacts { // it has the command without listing it
		s.commands = append(s.commands, chat.Command{Name: chat.CompactCommand})
	}
	if s.offered.Can != nil && s.adjusting == nil { // or else an offer is about to be made
		s.offer()
	}
}

// hangs knows OpenCode's own /review, which runs in a subagent whose requests for
// permission never arrive. Unlisted, it reaches the model as a message, which works.
func (s *session) hangs(name, description string) bool {
	return s.product == openCode && name == "review" && strings.HasPrefix(description, "review changes [")
}
