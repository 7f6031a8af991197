package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
	"orca/internal/takeout"
)

func (in *invocation) exportCommand() *cobra.Command {
	var format, output string
	var command *cobra.Command
	command = in.command("export ID [--format md|json] [--output FILE]", "cli.export", 1, 1, func(args []string) error {
		given, toFile := command.Flags().Changed, command.Flags().Changed("output") && output != "-"
		if in.json && !given("format") {
			format = "json"
		}
		switch {
		case format != "json" && (format != "md" || in.json && !toFile):
			return badValue(command, format)
		case toFile && output == "":
			return misuse(command, "cli.needsValue", i18n.Args{"Name": "output"})
		}
		in.json = in.json || format == "json" && !toFile
		return in.readChat(args[0], func(r reader, id chat.ID) error {
			write := func(ctx context.Context, to io.Writer) error {
				if format == "json" {
					return takeout.JSON(ctx, r, id, to)
				}
				return takeout.Markdown(ctx, r, id, in.words, to)
			}
			if toFile {
				return in.save(takeout.File{Path: output, Replace: true}, "export.exported", write)
			}
			err := takeout.Spool(in.stdout, func(to io.Writer) error { return write(in.ctx, to) })
			if in.stdout.err != nil { // which Run tells of
				return nil
			}
			return err
		})
	})
	command.Flags().StringVar(&format, "format", "md", in.words.Text("cli.flagFormat"))
	command.Flags().StringVar(&output, "output", "", in.words.Text("export.flagOutput"))
	command.ValidArgsFunction = in.completeChat()
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"md", "json"}, cobra.ShellCompDirectiveNoFileComp)) // the flag is there
	return command
}

func (in *invocation) backupCommand() *cobra.Command {
	var force bool
	var command *cobra.Command
	command = in.command("backup FILE [--force]", "export.cliBackup", 1, 1, func(args []string) error {
		if args[0] == "" || args[0] == "-" {
			return badValue(command, args[0])
		}
		err := in.read(func(r reader) error {
			return in.save(takeout.File{Path: args[0], Replace: force}, "export.backedUp", r.Backup)
		})
		if refused(err, chat.FileExists) {
			return refuse(chat.FileExists, "export.needsForce", i18n.Args{"Path": visible(args[0])})
		}
		return err
	})
	command.Flags().BoolVar(&force, "force", false, in.words.Text("export.flagForce"))
	command.ValidArgsFunction = nil // so files are offered
	return command
}

// save catches signals, so that the unfinished file is removed.
func (in *invocation) save(file takeout.File, doneKey string, write func(context.Context, io.Writer) error) error {
	ctx, stop := signal.NotifyContext(in.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	file.Profile = in.profile
	size, err := file.Save(ctx, func(to io.Writer) error { return write(ctx, to) })
	if err != nil && ctx.Err() != nil {
		return refuse("cancelled", "export.cancelled", i18n.Args{"Path": visible(file.Path)})
	} else if err != nil {
		return err
	}
	in.result(struct {
		Path  string `json:"path"`
		Bytes int64  `json:"bytes"`
	}{file.Path, size}, in.words.Fill(doneKey, i18n.Args{"Path": visible(file.Path), "Size": in.words.Size(size)}))
	return nil
}
