package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"orca/chat"
)

func (in *invocation) stopCommand() *cobra.Command {
	var task string
	var command *cobra.Command
	command = in.chatCommand("stop ID [--task N]", "cli.stop", 1, 1, func(id chat.ID, _ []string) error {
		if !command.Flags().Changed("task") {
			return in.done(id, in.client.Stop(in.ctx, id))
		}
		position, err := positionOf(command, task)
		if err != nil {
			return err
		}
		item, err := in.client.Whole(in.ctx, id, position)
		if refused(err, chat.ItemNotFound) || err == nil && !slices.Contains([]chat.Kind{chat.KindSubagent, chat.KindTask}, item.Kind) {
			return in.noItem("cli.noTask", id, position)
		}
		return in.done(id, in.client.StopTask(in.ctx, id, position))
	})
	command.Flags().StringVar(&task, "task", "", in.words.Text("cli.flagTask"))
	return command
}
