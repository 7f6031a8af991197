package acp

import (
	"encoding/json"
	"slices"

	"orca/chat"
	"orca/internal/agent/rpc"
)

const commandsUpdate = "available_commands_update"

func (s *session) listCommands(body json.RawMessage) {
	s.commands, s.listed = nil, true
	listed := rpc.Lenient[struct {
		AvailableCommands []struct {
			Name, Description string
			Input             struct{ Hint string }
		}
	}](body)
	for _, command := range listed.AvailableCommands {
		if command.Name != "" {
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
