package process

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// StartDetached starts a command from [Prepare] that outlives this process, and an ssh
// session, whose job sshd ends. A job that lets nothing leave refuses the first attempt.
func StartDetached(command func() *exec.Cmd) (cmd *exec.Cmd, err error) {
	for _, leave := range []uint32{windows.CREATE_BREAKAWAY_FROM_JOB, 0} {
		cmd = command()
		cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP | leave
		if err = cmd.Start(); err == nil {
			break
		}
	}
	return cmd, err
}
