package acp

import (
	"cmp"
	"encoding/json"
	"slices"

	"orca/chat"
	"orca/internal/agent/wire"
)

// category is one of a chat's options, by the name that a config option has for it.
type category string

const (
	model  category = "model"
	effort category = "thought_level"
	mode   category = "mode"
)

// categories are in the order to set them: the efforts depend on the model.
var categories = []category{model, effort, mode}

func (c category) in(options *chat.Options) *string {
	switch c {
	case model:
		return &options.Model
	case effort:
		return &options.Effort
	default:
		return &options.Mode
	}
}

// configuration lists options in either of two ways. The SDK knows only one for models.
type configuration struct {
	ConfigOptions []struct {
		ID, CurrentValue string
		Category         category
		Options          []entry
	}
	Models *struct {
		CurrentModelID  string
		AvailableModels []entry
	}
	Modes *struct {
		CurrentModeID  string
		AvailableModes []entry
	}
}

// entry is a model, a mode, a config option's value, or a group of values.
type entry struct {
	Value, ModelID, ID string
	Name, Description  string
	Options            []entry
}

func (e entry) id() string { return cmp.Or(e.Value, e.ModelID, e.ID) }

func ungrouped(entries []entry) (flat []entry) {
	for _, e := range entries {
		if flat = append(flat, ungrouped(e.Options)...); e.id() != "" {
			flat = append(flat, e)
		}
	}
	return flat
}

// selector is what can be picked in one category.
type selector struct {
	configID string // empty for one that has a method of its own
	entries  []entry
}

// menu is all that the agent has said of its options.
type menu struct {
	selectors map[category]selector
	current   chat.Options
	// An agent lists only the efforts of the model in use, so these gather by model.
	efforts     map[string][]string
	firstEffort map[string]string
}

func newMenu() menu {
	return menu{selectors: map[category]selector{}, efforts: map[string][]string{}, firstEffort: map[string]string{}}
}

func (m *menu) take(body json.RawMessage) {
	said := wire.Lenient[configuration](body)
	if said.Models != nil {
		m.selectors[model], m.current.Model = selector{entries: ungrouped(said.Models.AvailableModels)}, said.Models.CurrentModelID
	}
	if said.Modes != nil {
		m.selectors[mode], m.current.Mode = selector{entries: ungrouped(said.Modes.AvailableModes)}, said.Modes.CurrentModeID
	}
	if said.ConfigOptions == nil {
		return
	}
	m.selectors[effort], m.current.Effort = selector{}, ""
	for _, option := range slices.Backward(said.ConfigOptions) { // the first of a category counts
		if slices.Contains(categories, option.Category) && option.CurrentValue != "" {
			m.selectors[option.Category] = selector{option.ID, ungrouped(option.Options)}
			*option.Category.in(&m.current) = option.CurrentValue
		}
	}
	var efforts []string
	for _, e := range m.selectors[effort].entries {
		efforts = append(efforts, e.id())
	}
	m.efforts[m.current.Model] = efforts
	m.firstEffort[m.current.Model] = cmp.Or(m.firstEffort[m.current.Model], m.current.Effort)
}

func (m *menu) offer(access map[string]chat.Access) (offer chat.Offer) {
	for _, e := range m.selectors[model].entries {
		offer.Models = append(offer.Models, chat.Model{
			ID: e.id(), Label: cmp.Or(e.Name, e.id()), Description: e.Description, Efforts: slices.Clone(m.efforts[e.id()]),
		})
	}
	for _, e := range m.selectors[mode].entries {
		known := chat.Mode{ID: e.id(), Label: e.Name, Description: e.Description, Access: access[e.id()]}
		if known.Access == "" {
			known.Label = cmp.Or(e.Name, e.id())
		}
		offer.Modes = append(offer.Modes, known)
	}
	return offer
}
