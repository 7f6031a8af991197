package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
)

func (in *invocation) restoreCommand() *cobra.Command {
	var dryRun bool
	var key string
	var command *cobra.Command
	command = in.chatCommand("restore ID N|undo [--dry-run] [--key KEY]", "checkpoints.cliRestore", 2, 2, func(id chat.ID, rest []string) (err error) {
		position := chat.End
		if rest[0] != "undo" {
			if position, err = positionOf(command, rest[0]); err != nil {
				return err
			}
		}
		var r chat.Restoration
		if dryRun || key == "" {
			r, err = in.client.PreviewRestore(in.ctx, id, position)
		}
		if !dryRun && err == nil {
			r, err = in.client.Restore(in.ctx, id, position, cmp.Or(key, r.Key))
		}
		if err != nil {
			return in.noMessageAt(id, position, err)
		}
		lines := in.restorationLines(r)
		switch {
		case r.Count() == 0:
		case dryRun:
			lines = append(lines, in.words.Fill("checkpoints.cliDryRun", i18n.Args{"Command": in.advice("chat restore", id, word(position), "--key", r.Key)}))
		default:
			lines = append(lines, in.undoHint(id))
		}
		in.result(r, lines...)
		return nil
	})
	command.Flags().BoolVar(&dryRun, "dry-run", false, in.words.Text("checkpoints.cliFlagDryRun"))
	command.Flags().StringVar(&key, "key", "", in.words.Text("checkpoints.cliFlagKey"))
	return command
}

// word is a position as `chat restore` takes it.
func word(position chat.Position) string {
	if position == chat.End {
		return "undo"
	}
	return fmt.Sprint(position)
}

func (in *invocation) undoHint(id chat.ID) string {
	return in.words.Fill("checkpoints.cliUndo", i18n.Args{"Command": in.advice("chat restore", id, "undo")})
}

// rewindWithFiles tells of the files on stderr, since stdout is the chat's or its reply's.
func (in *invocation) rewindWithFiles(id chat.ID, position chat.Position, clientID string, content chat.Content) error {
	preview, err := in.client.PreviewRestore(in.ctx, id, position)
	// The host is asked even without a preview: only it knows whether the client id is a repeat.
	done, refused := in.client.RewindWithFiles(in.ctx, id, position, clientID, content, preview.Key)
	if api.Disconnected(refused) {
		return refused
	} else if refused != nil {
		return cmp.Or(err, refused)
	}
	if done.Count() > 0 && !in.json {
		for _, line := range append(in.restorationLines(done), in.undoHint(id)) {
			_, _ = fmt.Fprintln(in.stderr, plain(line)) // the rewind is done either way
		}
	}
	return nil
}

func (in *invocation) restorationLines(r chat.Restoration) []string {
	var rows [][]string
	for _, file := range r.Files {
		name, whose := visible(file.Path), ""
		if file.From != "" {
			name = visible(file.From) + " → " + name
		}
		if slices.Contains(r.Others, file.Path) || slices.Contains(r.Others, file.From) {
			whose = "*"
		}
		rows = append(rows, []string{in.words.Restoring(file.How), name, fmt.Sprintf("+%d -%d", file.Added, file.Removed), whose})
	}
	for _, path := range r.Kept {
		rows = append(rows, []string{in.words.Text("checkpoints.keep"), visible(path), "", ""})
	}
	lines := tableOrNothing(rows)
	if r.Count() == 0 {
		lines = append(lines, in.words.Text("checkpoints.same"))
	}
	if r.Omitted > 0 {
		lines = append(lines, in.words.Count("checkpoints.more", r.Omitted))
	}
	if len(r.Kept) > 0 {
		lines = append(lines, in.words.Text("checkpoints.kept"))
	}
	if len(r.Others) > 0 {
		lines = append(lines, "* "+in.words.Count("checkpoints.others", len(r.Others)))
	}
	return lines
}
