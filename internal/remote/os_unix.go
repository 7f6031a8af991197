//go:build unix

package remote

import (
	"os/exec"
	"syscall"
)

// confine keeps a command that must not prompt away from the terminal, and
// with it a jump host's ssh, which doesn't inherit BatchMode.
func confine(cmd *exec.Cmd, prompt bool) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: !prompt}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error {
		if prompt {
			return cmd.Process.Signal(syscall.SIGTERM)
		}
		return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
	}
}
