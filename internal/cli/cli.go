// Package cli is the orca command. Its commands, flags, exit codes and JSON
// never change or go: scripts depend on them.
package cli

import (
	"context"
	"io"
	"log/slog"
	"slices"

	"github.com/spf13/cobra"

	"orca"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/commandname"
	"orca/internal/profile"
	"orca/internal/settings"
)

// invocation is one run of the command.
type invocation struct {
	ctx    context.Context
	stdin  io.Reader
	stdout *checkedWriter
	stderr io.Writer
	words  *i18n.Words
	json   bool

	profile   string
	unlocated error // why there is no profile
	client    *api.Client
	far       *farHost // or nil; the client is its
}

// Run runs the command with the arguments after its name, and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	slog.SetDefault(slog.New(slog.DiscardHandler)) // only a profile's owner has a log
	out := &checkedWriter{to: stdout}
	in := &invocation{ctx: context.Background(), stdin: stdin, stdout: out, stderr: stderr}
	in.profile, in.unlocated = profile.Locate(profile.HeadlessVariable, profile.DesktopVariable)
	var chosen settings.Settings
	if in.unlocated == nil {
		chosen, _ = settings.Load(in.profile) // a mistake is for the host to report
	}
	in.words, in.client = i18n.New(chosen.Language), api.NewClient(in.profile)

	root := in.root()
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(stderr)
	in.json = asksForJSON(args)
	err := root.Execute()
	in.client.Close()
	if err == nil && out.err != nil {
		err = refuse("outputFailed", "cli.outputFailed", i18n.Args{"Detail": out.err.Error()})
	}
	return in.report(err)
}

// asksForJSON is for a mistake that stops the parser before it reaches the flag.
func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json")
}

func (in *invocation) root() *cobra.Command {
	root := in.group(commandname.Get(), "cli.about",
		onlyHere(in.serveCommand()), in.doctorCommand(), in.searchCommand(), in.importCommand(),
		in.group("chat", "cli.chat",
			in.newCommand(), in.sendCommand(), in.waitCommand(), in.answerCommand(), in.continueCommand(),
			in.stopCommand(), in.optionsCommand(), in.goalCommand(), in.rewindCommand(), in.restoreCommand(), in.forkCommand(),
			in.changesCommand(), in.revertCommand(), in.commitCommand(), in.plainCommand("push", "changescli.push", (*api.Client).Push),
			in.plainCommand("close", "cli.close", (*api.Client).CloseChat),
			in.plainCommand("reopen", "cli.reopen", (*api.Client).Reopen),
			in.adoptableCommand(), in.adoptCommand(),
			in.deleteCommand(), in.renameCommand(), in.queueCommand(), in.workersCommand(),
			in.listCommand(), in.showCommand(), in.exportCommand(),
		),
		in.group("worktree", "cli.worktree", in.psCommand(), in.worktreeListCommand(), in.worktreeRemoveCommand(), in.worktreeSetupCommand()),
		in.mailCommand(), onlyHere(in.mcpCommand()), in.dialStdioCommand(),
		in.group("journal", "cli.journal", in.recoverCommand(), in.olderCommand()),
		in.backupCommand(), in.completionCommand(),
	)
	root.PersistentFlags().BoolVar(&in.json, "json", false, in.words.Text("cli.flagJSON"))
	version, help := root.Flags().Bool("version", false, in.words.Text("cli.flagVersion")), root.RunE
	root.RunE = func(command *cobra.Command, args []string) error {
		if *version {
			in.printVersion()
			return nil
		}
		return help(command, args)
	}
	in.addHostFlag(root)
	in.speakForCobra(root)
	return root
}

func (in *invocation) printVersion() {
	version := orca.About().Details.Version
	in.result(struct {
		Version string `json:"version"`
	}{version}, commandname.Get()+" "+version)
}

// group is a command that only holds others.
func (in *invocation) group(name, key string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use: name, Short: in.words.Text(key), Args: knownCommand, SuggestionsMinimumDistance: 2,
		RunE: func(group *cobra.Command, _ []string) error { return group.Help() },
	}
	group.AddCommand(commands...)
	return group
}

// command is one that takes from least to most arguments and works on the profile.
func (in *invocation) command(use, key string, least, most int, run func(args []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: in.words.Text(key), Args: counted(least, most), ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			if in.unlocated != nil && in.far == nil {
				return in.unlocated
			}
			return run(args)
		},
	}
}
