package claude

import (
	"os"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/agent"
)

// introduction is the answer to the handshake.
type introduction struct {
	Models   []offeredModel   `json:"models"`
	Commands []offeredCommand `json:"commands"`
	// Styles is a folder in the account's own, which nothing else names.
	Styles string `json:"user_output_styles_dir"`
}

type offeredModel struct {
	ID          string   `json:"value"`
	Resolved    string   `json:"resolvedModel"`
	Label       string   `json:"displayName"`
	Description string   `json:"description"`
	Efforts     []string `json:"supportedEffortLevels"`
	Judges      bool     `json:"supportsAutoMode"`
}

type offeredCommand struct {
	Name        string   `json:"name"`
	Aliases     []string `json:"aliases"`
	Description string   `json:"description"`
	Hint        string   `json:"argumentHint"`
	Builtin     bool     `json:"builtin"`
}

// The agent's ids for what Orca has to name.
const (
	defaultModel = "default"
	planningMode = "plan"
	askingMode   = "default"
	editingMode  = "acceptEdits"
)

// mayBypass is false for root, as whom the agent exits if it is allowed to.
func mayBypass() bool { return os.Geteuid() != 0 }

func (i introduction) offer() chat.Offer {
	offer := chat.Offer{Modes: i.modes(), Can: &chat.Abilities{Steer: true, Rewind: true, Images: true, StopTask: true}}
	for _, m := range i.Models {
		offer.Models = append(offer.Models, chat.Model{ID: m.ID, Label: i.label(m), Description: m.Description, Efforts: slices.Clone(m.Efforts)})
	}
	for _, c := range i.Commands {
		if c.fitsAChat() {
			for _, name := range append([]string{c.Name}, c.Aliases...) {
				offer.Commands = append(offer.Commands, chat.Command{Name: name, Description: c.Description, Hint: c.Hint})
			}
		}
	}
	return offer
}

// label adds to the default's name the model that it stands for.
func (i introduction) label(m offeredModel) string {
	if m.ID != defaultModel || m.Resolved == "" {
		return m.Label
	}
	model := m.Resolved
	if at := slices.IndexFunc(i.Models, func(other offeredModel) bool { return other.Resolved == m.Resolved && other.ID != m.ID }); at >= 0 {
		model = i.Models[at].Label
	}
	name, _, _ := strings.Cut(m.Label, " (")
	return name + " (" + model + ")"
}

// modes is Orca's own list, since the agent gives none.
func (i introduction) modes() []chat.Mode {
	modes := []chat.Mode{
		{ID: planningMode, Access: chat.Plans},
		{ID: "dontAsk", Access: chat.Refrains},
		{ID: askingMode, Access: chat.AsksFirst},
		{ID: editingMode, Access: chat.Edits},
	}
	if slices.ContainsFunc(i.Models, func(m offeredModel) bool { return m.Judges }) {
		modes = append(modes, chat.Mode{ID: "auto", Access: chat.Judges})
	}
	if mayBypass() {
		modes = append(modes, chat.Mode{ID: "bypassPermissions", Access: chat.Unasked})
	}
	return modes
}

// fitsAChat leaves out what the host does itself, what only changes the
// terminal interface, and what is meant for the vendor's servers.
func (c offeredCommand) fitsAChat() bool {
	switch c.Name {
	case chat.ClearCommand:
		return false
	case "color", "focus", "workflow-launch-exec":
		return !c.Builtin
	default:
		return !strings.HasPrefix(c.Name, "__")
	}
}

// modelID returns the offered id of a model in use. Several may stand for it,
// so the one that was picked goes first, and the default last.
func (i introduction) modelID(resolved, picked string) string {
	id := resolved
	for _, m := range i.Models {
		switch {
		case m.Resolved != resolved:
		case m.ID == picked:
			return picked
		case id == resolved || id == defaultModel:
			id = m.ID
		}
	}
	return id
}

func (s *session) introduce(intro introduction) {
	s.mu.Lock()
	s.intro = intro
	s.mu.Unlock()
	s.emit(agent.Offered{Offer: intro.offer()})
}

func (s *session) changeCommands(commands []offeredCommand) {
	if intro := s.intro; s.ready { // else the handshake has them
		intro.Commands = commands
		s.introduce(intro)
	}
}

// invokes reports whether a message calls an offered command.
func (s *session) invokes(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _, invoked := s.intro.offer().Invoked(text)
	return invoked
}
