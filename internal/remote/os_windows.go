package remote

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// confine gives a command that must not prompt no console window.
func confine(cmd *exec.Cmd, prompt bool) {
	if !prompt {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	}
}
