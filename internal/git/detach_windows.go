package git

import (
	"context"
	"os/exec"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/windows"

	"orca/internal/process"
)

// detach has cancelling a command end its children too. The git.exe on PATH is only a launcher.
func detach(command *exec.Cmd) {
	command.Cancel = func() error {
		system, err := windows.GetSystemDirectory()
		if err == nil {
			taskkill := filepath.Join(system, "taskkill.exe")
			err = process.Prepare(context.Background(), taskkill, "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
		}
		if err != nil {
			return command.Process.Kill()
		}
		return nil
	}
}
