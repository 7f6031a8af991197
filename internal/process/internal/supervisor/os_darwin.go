package supervisor

import (
	"os"
	"syscall"
)

// OwnProgram is the path that starts this binary again, or the one that an
// upgrade has put in its place.
func OwnProgram() (string, error) { return os.Executable() }

// ChildAttributes give a child a session of its own.
func ChildAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// prepare has nothing to ask for: only launchd adopts orphans.
func prepare() error { return nil }

// shrink has nothing to do: a footprint here leaves out unchanged pages of files.
func shrink() {}
