package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

// marks are git's letters, which are the same in every language.
var marks = map[chat.Alteration]string{chat.FileAdded: "A", chat.FileModified: "M", chat.FileDeleted: "D", chat.FileRenamed: "R"}

func (in *invocation) changesCommand() *cobra.Command {
	scopes := []string{string(chat.LastTurn), string(chat.Uncommitted), string(chat.WholeBranch)}
	var scope string
	var patch bool
	var command *cobra.Command
	command = in.command("changes ID [--scope turn|uncommitted|branch] [--patch]", "changescli.changes", 1, 1, func(args []string) error {
		if !slices.Contains(scopes, scope) {
			return badValue(command, scope)
		}
		return in.readChat(args[0], func(r reader, id chat.ID) error {
			changes, err := r.Changes(in.ctx, id, chat.Scope(scope))
			if err == nil {
				in.printChanges(changes, patch)
			}
			return err
		})
	})
	command.ValidArgsFunction = in.completeChat()
	command.Flags().StringVar(&scope, "scope", string(chat.Uncommitted), in.words.Text("changescli.flagScope"))
	command.Flags().BoolVar(&patch, "patch", false, in.words.Text("changescli.flagPatch"))
	_ = command.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions(scopes, cobra.ShellCompDirectiveNoFileComp)) // the flag is there
	return command
}

func (in *invocation) printChanges(changes chat.Changes, patch bool) {
	var lines []string
	for i, file := range changes.Files {
		lines = append(lines, in.changedLine(file))
		if !patch {
			changes.Files[i].Patch = ""
		} else if file.Patch != "" {
			lines = append(lines, visible(strings.ReplaceAll(file.Patch, "\r\n", "\n")))
		}
	}
	if changes.Omitted > 0 {
		lines = append(lines, in.words.Fill("changescli.omitted", i18n.Args{"Number": strconv.Itoa(changes.Omitted)}))
	}
	in.result(changes, lines...)
}

func (in *invocation) changedLine(file chat.ChangedFile) string {
	name, size := pathOnOneLine(file.Path), fmt.Sprintf("+%d -%d", file.Added, file.Removed)
	if file.From != "" {
		name = pathOnOneLine(file.From) + " → " + name
	}
	if file.Binary {
		size = in.words.Text("changescli.binary")
	} else if file.TooLarge {
		size = in.words.Text("changescli.tooLarge")
	}
	return cmp.Or(marks[file.How], "?") + "  " + name + "  " + size
}

// pathOnOneLine keeps a name from posing as another line of the list.
func pathOnOneLine(path string) string {
	return strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(visible(path))
}

func (in *invocation) commitCommand() *cobra.Command {
	var paths []string
	command := in.chatCommand("commit ID TEXT|- [--file PATH]", "changescli.commit", 2, 2, func(id chat.ID, rest []string) error {
		message, err := in.message(rest[0])
		if err != nil {
			return err
		}
		hash, err := in.client.Commit(in.ctx, id, message, paths)
		if err == nil {
			in.result(struct {
				Hash string `json:"hash"`
			}{hash}, hash)
		}
		return err
	})
	command.Flags().StringArrayVar(&paths, "file", nil, in.words.Text("changescli.flagFile"))
	return command
}

func (in *invocation) revertCommand() *cobra.Command {
	var undo bool
	command := in.chatCommand("revert ID PATH [--undo]", "changescli.revert", 2, 2, func(id chat.ID, rest []string) error {
		if undo {
			return in.done(id, in.client.UndoRevert(in.ctx, id, rest[0]))
		}
		return in.done(id, in.client.RevertFile(in.ctx, id, rest[0]))
	})
	command.Flags().BoolVar(&undo, "undo", false, in.words.Text("changescli.flagUndo"))
	return command
}
