package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"orca/chat"
	"orca/i18n"
)

// picks are the options that a command's flags ask for.
type picks struct {
	chat.Options
	flags *pflag.FlagSet
}

func (in *invocation) optionFlags(command *cobra.Command) *picks {
	p := &picks{flags: command.Flags()}
	p.flags.StringVar(&p.Model, "model", "", in.words.Text("cli.flagModel"))
	p.flags.StringVar(&p.Effort, "effort", "", in.words.Text("cli.flagEffort"))
	p.flags.StringVar(&p.Mode, "mode", "", in.words.Text("cli.flagMode"))
	return p
}

func (p *picks) given() bool {
	return slices.ContainsFunc([]string{"model", "effort", "mode"}, p.flags.Changed)
}

// over returns the options with those of the flags in their place. An empty flag restores the default.
func (p *picks) over(options chat.Options) chat.Options {
	if p.flags.Changed("model") {
		options.Model = p.Model
	}
	if p.flags.Changed("effort") {
		options.Effort = p.Effort
	}
	if p.flags.Changed("mode") {
		options.Mode = p.Mode
	}
	return options
}

// shownOptions is what a chat uses, and what else its agent has.
type shownOptions struct {
	Model    string         `json:"model"`
	Effort   string         `json:"effort"`
	Mode     string         `json:"mode"`
	Pending  chat.Options   `json:"pending,omitzero"`
	Models   []chat.Model   `json:"models"`
	Modes    []chat.Mode    `json:"modes"`
	Commands []chat.Command `json:"commands"`
	Can      chat.Abilities `json:"can"`
}

func (in *invocation) optionsCommand() *cobra.Command {
	var wanted *picks
	command := in.chatCommand("options ID [--model ID] [--effort ID] [--mode ID]", "cli.options", 1, 1, func(id chat.ID, _ []string) error {
		if wanted.given() {
			return in.done(id, in.setOptions(id, wanted))
		}
		return in.printOptions(id)
	})
	wanted = in.optionFlags(command)
	return command
}

func (in *invocation) setOptions(id chat.ID, wanted *picks) error {
	summary, err := in.live().summary(id)
	if err != nil {
		return err
	}
	offer, err := in.client.Offer(in.ctx, summary.Agent, summary.Dir)
	if err != nil {
		return err
	}
	options, mismatch := wanted.fit(summary.Record, offer)
	if _, listed := offer.Model(wanted.Model); mismatch != nil || wanted.Model != "" && !listed { // what was stored may be stale
		if offer, err = in.client.Discover(in.ctx, id); err != nil {
			return err
		}
		if options, mismatch = wanted.fit(summary.Record, offer); mismatch != nil {
			return mismatch
		}
	}
	if _, listed := offer.Model(wanted.Model); wanted.Model != "" && !listed {
		in.report(notice("modelUnlisted", "cli.modelUnlisted", i18n.Args{"Name": visible(wanted.Model)}).among(wanted.Model, modelIDs(offer)))
	}
	return in.client.SetOptions(in.ctx, id, options)
}

// fit checks the flags against an offer. A mode may be named by its access. A model
// need not be listed, since agents take full names where they list short ones.
func (p *picks) fit(record chat.Record, offer chat.Offer) (chat.Options, *failure) {
	options := p.over(record.Options)
	if p.Model != "" && len(offer.Models) == 0 {
		return options, notOffered("model", p.Model, nil)
	}
	if efforts := effortsOf(offer, cmp.Or(options.Model, record.Reported.Model)); p.Effort != "" && !slices.Contains(efforts, p.Effort) {
		return options, notOffered("effort", p.Effort, efforts)
	}
	if _, known := offer.Mode(p.Mode); p.Mode == "" || known {
		return options, nil
	}
	var modes []string
	for _, mode := range offer.Modes {
		if modes = append(modes, mode.ID); mode.Access == chat.Access(p.Mode) {
			options.Mode = mode.ID
			return options, nil
		}
	}
	return options, notOffered("mode", p.Mode, modes)
}

// effortsOf returns a model's efforts, or for one that isn't listed, those of any.
func effortsOf(offer chat.Offer, id string) (efforts []string) {
	if model, listed := offer.Model(id); listed {
		return model.Efforts
	}
	for _, model := range offer.Models {
		for _, effort := range model.Efforts {
			if !slices.Contains(efforts, effort) {
				efforts = append(efforts, effort)
			}
		}
	}
	return efforts
}

func modelIDs(offer chat.Offer) (ids []string) {
	for _, model := range offer.Models {
		ids = append(ids, model.ID)
	}
	return ids
}

func notOffered(flag, value string, offered []string) *failure {
	if len(offered) == 0 {
		return refuse("optionUnknown", "cli.noOptions", i18n.Args{"Name": flag})
	}
	return refuse("optionUnknown", "cli.optionUnknown", i18n.Args{"Name": flag, "Value": visible(value)}).among(value, offered)
}

func (in *invocation) printOptions(id chat.ID) error {
	offer, err := in.client.Discover(in.ctx, id)
	if err != nil {
		return err
	}
	summary, err := in.live().summary(id)
	if err != nil {
		return err
	}
	used, pending := summary.InForce(), summary.Pending()
	var rows [][]string
	row := func(flag, id, inUse string, about ...string) {
		mark := ""
		if id == inUse {
			mark = "*"
		}
		rows = append(rows, []string{mark, "--" + flag, id, strings.Join(withoutEmpty(about), " · ")})
	}
	for _, model := range offer.Models {
		row("model", model.ID, used.Model, model.Label, model.Description)
	}
	if _, listed := offer.Model(used.Model); !listed && used.Model != "" {
		row("model", used.Model, used.Model)
	}
	for _, effort := range effortsOf(offer, used.Model) {
		row("effort", effort, used.Effort)
	}
	for _, mode := range offer.Modes {
		name, note := in.words.Mode(mode)
		row("mode", mode.ID, used.Mode, name, note)
	}
	in.result(shownOptions{
		used.Model, used.Effort, used.Mode, pending, append([]chat.Model{}, offer.Models...), append([]chat.Mode{}, offer.Modes...),
		offer.Commands, *cmp.Or(offer.Can, &chat.Abilities{}),
	}, withoutEmpty([]string{cmp.Or(table(rows), in.words.Text("cli.nothingOffered")), pendingWords(in.words, pending)})...)
	return nil
}
