package chat

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Options are ids out of an agent's [Offer]. An empty one is the agent's
// default, which for Mode is to ask first.
type Options struct {
	Model  string `json:"model,omitempty"`
	Effort string `json:"effort,omitempty"`
	Mode   string `json:"mode,omitempty"`
}

// Or fills the empty options from others.
func (o Options) Or(others Options) Options {
	return Options{Model: cmp.Or(o.Model, others.Model), Effort: cmp.Or(o.Effort, others.Effort), Mode: cmp.Or(o.Mode, others.Mode)}
}

// Offer is what an agent says that it has. It is zero until the agent has run once.
type Offer struct {
	Models   []Model   `json:"models,omitempty"`
	Modes    []Mode    `json:"modes,omitempty"`
	Commands []Command `json:"commands,omitempty"`
	// Can is nil while nothing is known.
	Can *Abilities `json:"can,omitempty"`
}

// Abilities are the things that only some agents do.
type Abilities struct {
	Steer    bool `json:"steer,omitempty"`  // takes a message into a running turn
	Rewind   bool `json:"rewind,omitempty"` // and fork
	Images   bool `json:"images,omitempty"`
	Goals    bool `json:"goals,omitempty"`
	StopTask bool `json:"stopTask,omitempty"`
}

// Model is one of an agent's models, in its own words.
type Model struct {
	ID          string   `json:"id"`
	Label       string   `json:"label"`
	Description string   `json:"description,omitempty"`
	Efforts     []string `json:"efforts,omitempty"` // least first
}

// Mode is one of an agent's permission modes.
type Mode struct {
	ID          string `json:"id"`
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
}

// Command is a slash command.
type Command struct {
	Name        string `json:"name"` // without the slash
	Description string `json:"description,omitempty"`
	Hint        string `json:"hint,omitempty"` // what may follow the name
}

// ClearCommand is carried out by the host, for every agent.
const ClearCommand = "clear"

// Model returns the model with that id.
func (o Offer) Model(id string) (Model, bool) {
	if i := slices.IndexFunc(o.Models, func(model Model) bool { return model.ID == id }); i >= 0 {
		return o.Models[i], true
	}
	return Model{}, false
}

// Invoked returns the offered command that a message calls, and what follows
// its name. A message that only begins with a slash, as a path does, calls none.
func (o Offer) Invoked(text string) (name, arguments string, invoked bool) {
	for _, command := range o.Commands {
		rest, begins := strings.CutPrefix(text, "/"+command.Name)
		// A name may hold spaces, so the longest one wins.
		if begins && len(command.Name) > len(name) && (rest == "" || strings.IndexFunc(rest, unicode.IsSpace) == 0) {
			name, arguments, invoked = command.Name, strings.TrimSpace(rest), true
		}
	}
	return name, arguments, invoked
}
