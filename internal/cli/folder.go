package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

// folderCommand is a command about the folder of its --dir, which dirKey describes.
func (in *invocation) folderCommand(use, key, dirKey string, least, most int, run func(dir string, args []string) error) (command *cobra.Command) {
	var typed string
	command = in.command(use, key, least, most, func(args []string) error {
		if err := in.needsDir(command); err != nil {
			return err
		}
		dir, err := in.hostPath(typed)
		if err != nil {
			return err
		}
		return run(dir, args)
	})
	in.dirFlag(command, &typed, ".", dirKey)
	return command
}

func (in *invocation) dirFlag(command *cobra.Command, dir *string, otherwise, key string) {
	command.Flags().StringVar(dir, "dir", otherwise, in.words.Text(key))
	_ = command.MarkFlagDirname("dir") // the flag is there
}

// needsDir keeps the default of --dir, this folder, from becoming another machine's home.
func (in *invocation) needsDir(command *cobra.Command) error {
	if in.far != nil && !command.Flags().Changed("dir") {
		return misuse(command, "cli.needsValue", i18n.Args{"Name": "dir"})
	}
	return nil
}

// hostPath makes a path absolute on the machine where the chats run.
func (in *invocation) hostPath(path string) (string, error) {
	if in.far != nil {
		found, err := in.client.Folders(in.ctx, path)
		return found.Dir, err
	}
	absolute, err := filepath.Abs(path) // the host's working folder is not ours
	if err != nil {
		return "", chat.Refuse(chat.FolderMissing, chat.Facts{Path: path, Detail: err.Error()})
	}
	return absolute, nil
}
