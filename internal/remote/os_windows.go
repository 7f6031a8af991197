package remote

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// confine leaves a command that may prompt on this process's own console.
func confine(cmd *exec.Cmd, prompt bool) {
	if prompt {
		cmd.SysProcAttr.CreationFlags &^= windows.CREATE_NO_WINDOW
	}
}
