package git

import (
	"os/exec"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/windows"
)

// detach has cancelling a command end its children too. The git.exe on PATH is only a launcher.
func detach(command *exec.Cmd) {
	command.Cancel = func() error {
		system, err := windows.GetSystemDirectory()
		if err == nil {
			kill := exec.Command(filepath.Join(system, "taskkill.exe"), "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid))
			hideConsole(kill)
			err = kill.Run()
		}
		if err != nil {
			return command.Process.Kill()
		}
		return nil
	}
}
