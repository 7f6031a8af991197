package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) rewindCommand() *cobra.Command {
	var how sending
	var files bool
	var command *cobra.Command
	use := "rewind ID N TEXT|- [--files] [--image FILE] [--wait] [--client-id KEY]"
	command = in.chatCommand(use, "cli.rewind", 3, 3, func(id chat.ID, rest []string) error {
		position, err := positionOf(command, rest[0])
		if err != nil {
			return err
		}
		content, err := in.content(id, rest[1], how.images)
		if err != nil {
			return err
		}
		return in.deliver(id, how, func(clientID string) error {
			if files {
				return in.noMessageAt(id, position, in.rewindWithFiles(id, position, clientID, content))
			}
			return in.noMessageAt(id, position, in.client.Rewind(in.ctx, id, position, clientID, content))
		})
	})
	command.Flags().BoolVar(&files, "files", false, in.words.Text("checkpoints.cliFlagFiles"))
	return in.imageFlag(in.sendingFlags(command, &how), &how)
}

func (in *invocation) forkCommand() *cobra.Command {
	var name string
	var command *cobra.Command
	command = in.chatCommand("fork ID [N] [--name TEXT]", "cli.fork", 1, 2, func(id chat.ID, rest []string) (err error) {
		position := chat.End
		if len(rest) > 0 {
			if position, err = positionOf(command, rest[0]); err != nil {
				return err
			}
		}
		parent, err := in.live().summary(id)
		if err != nil {
			return err
		}
		record, err := in.client.Fork(in.ctx, id, position, in.words.ForkName(parent.Name))
		if err == nil && name != "" {
			err = in.client.Rename(in.ctx, record.ID, name)
		}
		if err != nil {
			return in.noMessageAt(id, position, err)
		}
		return in.made(record.ID)
	})
	command.Flags().StringVar(&name, "name", "", in.words.Text("cli.flagForkName"))
	return command
}

// positionOf reads an item's number, as `chat show` prints it.
func positionOf(command *cobra.Command, number string) (chat.Position, error) {
	position, err := strconv.ParseInt(strings.TrimPrefix(number, "#"), 10, 63)
	if err != nil || position < 1 {
		return 0, badValue(command, number)
	}
	return chat.Position(position), nil
}

// noMessageAt rewords the host's ItemNotFound, and passes any other error on.
func (in *invocation) noMessageAt(id chat.ID, position chat.Position, err error) error {
	if refused(err, chat.ItemNotFound) {
		return in.noItem("cli.noMessage", id, position)
	}
	return err
}

func (in *invocation) noItem(key string, id chat.ID, position chat.Position) error {
	return refuse(chat.ItemNotFound, key, i18n.Args{"Number": strconv.FormatInt(int64(position), 10), "Command": in.advice("chat show", id)})
}
