package process

import (
	"context"
	"os/exec"
)

// Prepare is [exec.CommandContext] for a program that is no [Child]. On Windows
// the program gets no console window, and a batch file fails to start rather
// than interpret an argument. Add to the SysProcAttr that it has there.
func Prepare(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	adapt(cmd)
	return cmd
}
