package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) importCommand() *cobra.Command {
	var dir string
	command := in.command("import PATH [--dir DIR]", "import.command", 1, 1, func(args []string) error {
		begun, err := in.beginImport(args[0], dir)
		if err != nil {
			return err
		}
		result, err := in.followImport(begun)
		if err != nil {
			return err
		}
		return in.printImport(result)
	})
	command.ValidArgsFunction = nil // which completes files
	in.dirFlag(command, &dir, "", "import.flagDir")
	return command
}

// beginImport sends another machine a file that is on this one, and otherwise names the path.
func (in *invocation) beginImport(path, dir string) (chat.Import, error) {
	elsewhere := in.client.Name() != ""
	dir, err := in.resolved(dir)
	if err != nil {
		return chat.Import{}, err
	}
	info, err := os.Stat(path)
	switch {
	case path == "-":
		return in.client.Upload(in.ctx, path, in.stdin, dir)
	case err == nil && !info.IsDir() && (elsewhere || !info.Mode().IsRegular()):
		return in.upload(path, info, dir)
	}
	if path, err = in.resolved(path); err != nil {
		return chat.Import{}, err
	}
	return in.client.Import(in.ctx, path, dir)
}

// resolved is hostPath for a path that may be left out.
func (in *invocation) resolved(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	return in.hostPath(path)
}

func (in *invocation) upload(path string, info fs.FileInfo, dir string) (chat.Import, error) {
	if info.Size() > chat.MaxUpload {
		return chat.Import{}, chat.Refuse(chat.ImportTooLarge, chat.Facts{Limit: chat.MaxUpload})
	}
	file, err := os.Open(path)
	if err != nil {
		return chat.Import{}, chat.Refuse(chat.ImportUnreadable, chat.Facts{Path: path, Detail: err.Error()})
	}
	defer file.Close()
	return in.client.Upload(in.ctx, path, file, dir)
}

// followImport returns once the import has ended. A first Ctrl-C cancels it, and a second ends the command.
func (in *invocation) followImport(state chat.Import) (_ chat.Import, err error) {
	interrupted, stopCatching := signal.NotifyContext(in.ctx, os.Interrupt, syscall.SIGTERM)
	defer stopCatching()
	context.AfterFunc(interrupted, stopCatching)
	show := func(string) {}
	if !in.json && isTerminal(in.stderr) {
		show = func(line string) { _, _ = fmt.Fprint(in.stderr, "\r", ansi.EraseLineRight, line) } // it only passes
	}
	defer show("")
	for state.State == chat.Running && err == nil {
		show(in.words.Importing(state))
		id := state.ID
		err = in.rideOut(func() (err error) { // on a terminal, Ctrl-C ends ssh too
			if interrupted.Err() != nil {
				err = in.client.CancelImport(in.ctx, id)
			}
			if err == nil {
				state, err = in.client.ImportProgress(in.ctx, id)
			}
			return err
		})
	}
	return state, err
}

func (in *invocation) printImport(result chat.Import) error {
	var rows [][]string
	var remarks []string
	for _, one := range result.Chats {
		name, lines := in.words.ImportRemarks(one)
		if one.Outcome != chat.Skipped {
			rows = append(rows, []string{short(one.Chat), in.name(chat.Record{Name: one.Name})})
		}
		for _, line := range lines {
			remarks = append(remarks, oneLine(name+": "+line))
		}
	}
	lines := slices.Concat(tableOrNothing(rows), in.words.ImportTally(result))
	if slices.ContainsFunc(result.Chats, func(one chat.Imported) bool { return one.NeedsFolder }) {
		lines = append(lines, in.words.Fill("import.dirHint", i18n.Args{"Flag": "--dir DIR"}))
	}
	if result.State != chat.Errored || result.Chats != nil {
		in.result(result, append(lines, remarks...)...)
	}
	return importFailure(result)
}

// importFailure returns why an import that has ended is not all that was asked for, if it isn't.
func importFailure(result chat.Import) error {
	switch {
	case result.Trouble != nil:
		return result.Trouble
	case result.State == chat.Cancelled:
		return refuse("importCancelled", "import.cancelled", nil)
	case slices.ContainsFunc(result.Chats, func(one chat.Imported) bool { return one.Outcome == chat.Skipped }):
		return refuse("importIncomplete", "import.incomplete", nil)
	}
	return nil
}
