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

// Unlike returns those of the options that the others don't share.
func (o Options) Unlike(others Options) Options {
	unlike := func(option, other string) string {
		if option == other {
			return ""
		}
		return option
	}
	return Options{Model: unlike(o.Model, others.Model), Effort: unlike(o.Effort, others.Effort), Mode: unlike(o.Mode, others.Mode)}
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
	ID string `json:"id"`
	// Label is the agent's own wording. Without one, the reader words Access.
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
	Access      Access `json:"access,omitempty"` // empty when it isn't known
}

// Access is what a mode lets an agent do unasked, in terms that all agents share.
type Access string

// The kinds of access, narrowest first.
const (
	Plans     Access = "plan"     // changes nothing, and proposes a plan
	Refrains  Access = "refrain"  // does only what needs no approval
	AsksFirst Access = "ask"      // asks before it changes anything
	Edits     Access = "edit"     // changes files in its folder
	Judges    Access = "judge"    // decides for itself when to ask
	Unasked   Access = "anything" // never asks
)

// Command is a slash command.
type Command struct {
	Name        string `json:"name"` // without the slash
	Description string `json:"description,omitempty"`
	Hint        string `json:"hint,omitempty"` // what may follow the name
}

// The commands that the reader describes, since an agent may have no words for
// them. The host carries out ClearCommand, for every agent.
const (
	ClearCommand   = "clear"
	CompactCommand = "compact"
	GoalCommand    = "goal"
	InitCommand    = "init"
	ReviewCommand  = "review"
)

// Model returns the model with that id.
func (o Offer) Model(id string) (Model, bool) {
	if i := slices.IndexFunc(o.Models, func(model Model) bool { return model.ID == id }); i >= 0 {
		return o.Models[i], true
	}
	return Model{}, false
}

// Mode returns the mode with that id.
func (o Offer) Mode(id string) (Mode, bool) {
	if i := slices.IndexFunc(o.Modes, func(mode Mode) bool { return mode.ID == id }); i >= 0 {
		return o.Modes[i], true
	}
	return Mode{}, false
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
