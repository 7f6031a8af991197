package cli

import (
	"github.com/spf13/cobra"

	"orca/internal/remote"
)

func (in *invocation) dialStdioCommand() *cobra.Command {
	return in.command("dial-stdio", "link.dialStdio", 0, 0, func([]string) error {
		return remote.Bridge(in.ctx, in.profile, in.stdin, in.stdout)
	})
}
