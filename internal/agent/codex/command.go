package codex

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
)

// commands are those that Codex's terminal interface carries out itself, so
// the server doesn't list them. Each skill is a command too.
var commands = []string{chat.CompactCommand, chat.GoalCommand, chat.InitCommand, chat.ReviewCommand}

const initPrompt = "Study this repository and write an AGENTS.md for coding agents that will work in it: its layout, how to build " +
	"and test it, and its conventions for code and commits. Keep it short and particular to this repository. " +
	"If there is an AGENTS.md already, leave it as it is and say what you would change."

func (s *session) invoke(name, arguments string, prompt agent.Prompt) {
	dropped := chat.Facts{Name: "/" + name}
	if name == chat.CompactCommand && arguments != "" {
		s.emit(agent.Note{Cause: chat.Refuse(chat.CommandDropsText, dropped)})
	}
	if len(prompt.Images) > 0 && (name == chat.CompactCommand || name == chat.GoalCommand || name == chat.ReviewCommand) {
		s.emit(agent.Note{Cause: chat.Refuse(chat.CommandDropsImages, dropped)})
	}
	switch name {
	case chat.CompactCommand:
		s.start("thread/compact/start", s.main.ref())
	case chat.GoalCommand:
		s.invokeGoal(arguments)
	case chat.ReviewCommand:
		s.review(arguments)
	case chat.InitCommand:
		prompt.Text = strings.TrimSpace(initPrompt + paragraph + arguments)
		s.start("turn/start", s.message(prompt))
	default:
		prompt.Text = "$" + prompt.Text[1:] // as the model is told that skills are named
		m := s.message(prompt)
		i := slices.IndexFunc(s.skills, func(skill skill) bool { return skill.Name == name })
		m.Input = append(m.Input, input{Type: "skill", Name: name, Path: s.skills[i].Path})
		s.start("turn/start", m)
	}
}

// review looks at the uncommitted changes, unless it is told what else to do.
func (s *session) review(instructions string) {
	type target struct {
		Type         string `json:"type"`
		Instructions string `json:"instructions,omitempty"`
	}
	of := target{"custom", instructions}
	if instructions == "" {
		of.Type = "uncommittedChanges"
	}
	s.start("review/start", struct {
		threadRef
		Target target `json:"target"`
	}{s.main.ref(), of})
}
