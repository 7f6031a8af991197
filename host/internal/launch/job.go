package launch

import (
	"cmp"
	"os"
	"runtime"

	"orca/internal/locate"
	"orca/internal/process"
)

// Job is a program that is no agent, and ends by itself.
type Job interface {
	Process
	Exited() <-chan struct{}
	// Succeeded reports whether it has exited with status 0.
	Succeeded() bool
}

// Run starts a job, which gets no input. The caller ends it.
func (*Launcher) Run(command process.Command) (Job, error) {
	started, err := process.Start(command)
	if err != nil {
		return nil, err
	}
	started.CloseStdin()
	return child{started}, nil
}

// Shell returns the command that has the system's shell run a script that the user wrote.
func Shell(environment locate.Environment, dir, script string) process.Command {
	command := process.Command{Path: "/bin/sh", Args: []string{"-c", script}, Dir: dir, Merged: true}
	if runtime.GOOS == "windows" { // where no quoting brings a script to cmd.exe unchanged, and a variable does
		environment = environment.With(map[string]string{"ORCA_SETUP": script})
		command.Path, command.Args = cmp.Or(os.Getenv("ComSpec"), `C:\Windows\System32\cmd.exe`), []string{"/d", "/c", "%ORCA_SETUP%"}
	}
	command.Env = environment.Vars()
	return command
}
