package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"orca/i18n"
)

func init() { cobra.EnableCommandSorting = false }

// speakForCobra replaces all that cobra would say in English.
func (in *invocation) speakForCobra(root *cobra.Command) {
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.PersistentFlags().BoolP("help", "h", false, in.words.Text("cli.help"))
	root.SetHelpFunc(func(command *cobra.Command, _ []string) { in.printHelp(command) })
	root.SetHelpCommand(in.helpCommand())
	root.SetFlagErrorFunc(flagMistake)
}

func (in *invocation) helpCommand() *cobra.Command {
	return &cobra.Command{Use: "help [COMMAND]", Short: in.words.Text("cli.help"), RunE: func(help *cobra.Command, args []string) error {
		command, rest, _ := help.Root().Find(args) // rest holds what wasn't found
		if err := knownCommand(command, rest); err != nil {
			return err
		}
		return command.Help()
	}}
}

func (in *invocation) printHelp(command *cobra.Command) {
	in.print(command.Short)
	if command.Long != "" {
		in.print("", command.Long)
	}
	in.print("", in.words.Fill("cli.usage", i18n.Args{"Synopsis": synopsis(command)}))
	var commands, flags [][]string
	for _, sub := range command.Commands() {
		if !sub.Hidden {
			commands = append(commands, []string{"", sub.Name(), sub.Short})
		}
	}
	for _, set := range []*pflag.FlagSet{command.LocalFlags(), command.InheritedFlags()} {
		set.VisitAll(func(flag *pflag.Flag) { flags = append(flags, []string{"", "--" + flag.Name, flag.Usage}) })
	}
	if commands != nil {
		in.print("", in.words.Text("cli.commands"), table(commands))
	}
	in.print("", in.words.Text("cli.flags"), table(flags))
	if !command.HasParent() {
		in.print("", in.words.Text("cli.epilogue"))
	}
}

func synopsis(command *cobra.Command) string {
	if command.HasSubCommands() {
		return command.CommandPath() + " COMMAND"
	}
	return command.Parent().CommandPath() + " " + command.Use
}

// misuse is a mistake in the way that a command was called.
func misuse(command *cobra.Command, key string, args i18n.Args) *failure {
	return &failure{exit: exitUsage, code: "usage", reason: "usage", words: func(words *i18n.Words) []string {
		return []string{
			words.Fill(key, args),
			words.Fill("cli.usage", i18n.Args{"Synopsis": synopsis(command)}),
			words.Fill("cli.seeHelp", i18n.Args{"Command": command.CommandPath() + " --help"}),
		}
	}}
}

func badValue(command *cobra.Command, value string) error {
	return misuse(command, "cli.badValue", i18n.Args{"Value": visible(value)})
}

func knownCommand(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := group.SuggestionsFor(args[0]); len(near) > 0 {
		return misuse(group, "cli.nearCommand", i18n.Args{"Name": visible(args[0]), "Near": strings.Join(near, ", ")})
	}
	return misuse(group, "cli.unknownCommand", i18n.Args{"Name": visible(args[0])})
}

func counted(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return misuse(command, "cli.tooFew", nil)
		case len(args) > most:
			return misuse(command, "cli.tooMany", nil)
		default:
			return nil
		}
	}
}

func unknownFlag(command *cobra.Command, typed string) error {
	var known []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	if near := nearest(typed, known); near != "" && !strings.Contains(typed, " ") {
		return misuse(command, "cli.nearFlag", i18n.Args{"Name": visible(typed), "Near": "--" + near})
	}
	return misuse(command, "cli.unknownFlag", i18n.Args{"Name": visible(typed)})
}

func flagMistake(command *cobra.Command, err error) error {
	if unknown, is := errors.AsType[*pflag.NotExistError](err); is {
		return unknownFlag(command, cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()))
	}
	if bare, is := errors.AsType[*pflag.ValueRequiredError](err); is {
		return misuse(command, "cli.needsValue", i18n.Args{"Name": bare.GetFlag().Name})
	}
	if invalid, is := errors.AsType[*pflag.InvalidValueError](err); is {
		if invalid.GetFlag().Value.Type() == "duration" {
			return misuse(command, "cli.badDuration", i18n.Args{"Value": visible(invalid.GetValue())})
		}
		return badValue(command, invalid.GetValue())
	}
	if syntax, is := errors.AsType[*pflag.InvalidSyntaxError](err); is {
		return misuse(command, "cli.unknownFlag", i18n.Args{"Name": visible(syntax.GetSpecifiedFlag())})
	}
	return err
}
