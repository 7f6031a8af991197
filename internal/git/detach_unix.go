//go:build !windows

package git

import (
	"os/exec"
	"syscall"
	"time"
)

// grace is how long a cancelled git has to remove its locks.
const grace = time.Second

// detach leaves a command with no terminal to prompt on, and has cancelling it end its children too.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error {
		group := -command.Process.Pid
		err := syscall.Kill(group, syscall.SIGTERM)
		for deadline := time.Now().Add(grace); err == nil; err = syscall.Kill(group, 0) {
			if time.Now().After(deadline) {
				return syscall.Kill(group, syscall.SIGKILL)
			}
			time.Sleep(2 * time.Millisecond)
		}
		return nil
	}
}
