package composer

import (
	"cmp"
	"slices"
	"strings"

	"orca/chat"
	"orca/i18n"
)

var effortKeys = map[string]string{
	"": "composer.effortDefault", "none": "composer.effortNone", "minimal": "composer.effortMinimal", "low": "composer.effortLow",
	"medium": "composer.effortMedium", "high": "composer.effortHigh", "xhigh": "composer.effortExtra", "max": "composer.effortMax",
}

// optionWords is what the pickers say. Without words, effort and mode have no picker.
type optionWords struct {
	model, effort, mode string
	hasModels, unasked  bool
}

// describeOptions names what is in force, and after it what waits for the next turn.
func describeOptions(words *i18n.Words, record chat.Record, offer chat.Offer) optionWords {
	picked := inUse(record, offer)
	now, next := wordOptions(words, record.Held.Or(picked), record, offer), wordOptions(words, picked, record, offer)
	both := func(now, next string) string {
		if now == next || now == "" || next == "" {
			return cmp.Or(now, next)
		}
		return words.Fill("composer.pending", i18n.Args{"Now": now, "Next": next})
	}
	return optionWords{
		model: both(now.model, next.model), effort: both(now.effort, next.effort), mode: both(now.mode, next.mode),
		hasModels: now.hasModels, unasked: now.unasked || next.unasked,
	}
}

// wordOptions gives an agent that has never run its pickers too: opening one asks the agent.
func wordOptions(words *i18n.Words, options chat.Options, record chat.Record, offer chat.Offer) optionWords {
	unknown := offer.Can == nil
	model, _ := offer.Model(options.Model)
	said := optionWords{model: oneLine(cmp.Or(model.Label, options.Model, record.Usage.Model)), hasModels: unknown || len(offer.Models) > 0}
	if len(efforts(offer, options.Model)) > 0 {
		said.effort = effortWords(words, options.Effort)
	}
	switch mode, offered := offer.Mode(options.Mode); {
	case offered:
		name, _ := words.Mode(mode)
		said.mode, said.unasked = oneLine(name), mode.Access == chat.Unasked
	case options.Mode != "":
		said.mode = oneLine(options.Mode)
	case unknown || len(offer.Modes) > 0:
		said.mode = words.Text("composer.mode")
	}
	return said
}

// inUse returns what the agent says that it has taken, or else what it will be given.
func inUse(record chat.Record, offer chat.Offer) chat.Options {
	options := record.Reported.Or(record.Options)
	if i := slices.IndexFunc(offer.Modes, func(mode chat.Mode) bool { return mode.Access == chat.AsksFirst }); i >= 0 {
		options.Mode = cmp.Or(options.Mode, offer.Modes[i].ID)
	}
	return options
}

// efforts returns a model's. For one that isn't known, it returns those that
// every model with efforts has.
func efforts(offer chat.Offer, id string) (shared []string) {
	if model, known := offer.Model(id); known {
		return model.Efforts
	}
	for _, model := range offer.Models {
		if shared == nil {
			shared = slices.Clone(model.Efforts)
		} else if len(model.Efforts) > 0 {
			shared = slices.DeleteFunc(shared, func(effort string) bool { return !slices.Contains(model.Efforts, effort) })
		}
	}
	return shared
}

func effortWords(words *i18n.Words, effort string) string {
	if key, known := effortKeys[effort]; known {
		return words.Text(key)
	}
	return oneLine(effort)
}

func agentWords(words *i18n.Words, agent chat.Agent, model string) string {
	said := agent.Title
	if model != "" {
		said += " · " + model
	}
	switch {
	case agent.Scripted:
		return said + " · " + words.Text("composer.scripted")
	case agent.Untested:
		return said + " · " + words.Text("composer.untested")
	default:
		return said
	}
}

// oneLine makes an agent's words fit for a label, whatever their length.
func oneLine(said string) string {
	const longest = 400
	return strings.Join(strings.Fields(strings.ToValidUTF8(said[:min(len(said), longest)], "")), " ")
}
