package awake

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

// hold runs caffeinate until ctx ends, or this process does.
func hold(ctx context.Context) error {
	return exec.CommandContext(ctx, "/usr/bin/caffeinate", "-i", "-w", strconv.Itoa(os.Getpid())).Run()
}
