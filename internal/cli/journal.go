package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) recoverCommand() *cobra.Command {
	return in.command("recover", "cli.recover", 0, 0, func([]string) error {
		recovered, err := in.client.Recover(in.ctx)
		if err == nil {
			in.result(recovered, in.recoveredWords(recovered))
		}
		return err
	})
}

func (in *invocation) recoveredWords(recovered chat.Recovered) string {
	return in.words.Fill("cli.recovered", i18n.Args{
		"Chats": strconv.Itoa(recovered.Chats), "Items": strconv.Itoa(recovered.Items), "Path": recovered.Aside,
	})
}

func (in *invocation) olderCommand() *cobra.Command {
	var agreed bool
	command := in.command("older [--delete]", "older.cli", 0, 0, func([]string) error {
		ask, key := in.client.OlderFiles, "older.verified"
		if agreed {
			ask, key = in.client.DeleteOlderFiles, "older.deleted"
		}
		files, err := ask(in.ctx)
		if err != nil {
			return err
		}
		lines := append([]string{in.words.Fill(key, i18n.Args{"Files": strconv.Itoa(files.Verified), "Size": in.words.Size(files.Bytes)})},
			in.words.OlderFilesLeft(files)...)
		if !agreed && files.Verified > 0 {
			lines = append(lines, in.words.Text("older.cliHint"))
		}
		in.result(files, lines...)
		return nil
	})
	command.Flags().BoolVar(&agreed, "delete", false, in.words.Text("older.flagDelete"))
	return command
}
