//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// StartDetached starts a command from [Prepare] that outlives this process and its terminal or ssh session.
func StartDetached(command func() *exec.Cmd) (*exec.Cmd, error) {
	cmd := command()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, cmd.Start()
}
