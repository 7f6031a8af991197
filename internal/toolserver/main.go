package toolserver

import (
	"context"
	"fmt"
	"os"

	"orca/chat"
	"orca/internal/agent"
)

// Asked reports whether a program's arguments are those that a host starts the server with.
func Asked(args []string) bool {
	return len(args) == 5 && args[0] == agent.ServerArgument && args[1] == "--chat" && args[3] == "--profile"
}

// Main serves on the standard streams for such arguments, and returns the exit code.
func Main(args []string) int {
	if err := Serve(context.Background(), args[4], chat.ID(args[2]), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}
